#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Loading and unloading. This must run first, because Linux 6.1 cannot unload the module once a
# per-task event has been opened.

# shellcheck source=tools/testing/selftests/pxa_pmu/lib.sh
. "$(dirname "$0")/lib.sh"

MODULE=$HERE/../pxa_pmu.ko
[ -z "$PXA_BOARD_CONTROL" ] || MODULE=/pxa_pmu.ko

tasks_keep_the_pmu() {
	uname -r | grep -qE '^6\.1([^0-9]|$)'
}

need_unloadable() {
	driver_is_module || skip "the driver is not loaded as a module"
	[ "$(cat /sys/module/pxa_pmu/refcnt)" = 0 ] || skip "the module is in use, or pinned"
}

reload() {
	rmmod pxa_pmu
	[ ! -e $PMUS/pxa_core ] || fail "pxa_core outlived the module"
	[ ! -e $PMUS/pxa_mc ] || fail "pxa_mc outlived the module"
	insmod "$MODULE"
}

# hold COMMAND...: starts a command in the background. The command must print a line when it is
# ready, and then wait for its input.
hold() {
	mkfifo ready go
	"$@" <go >ready &
	holder=$!
	exec 3>go 4<ready
	read -r _ <&4
}

release() {
	exec 3>&-
	wait "$holder"
}

the_log_says_how_sampling_runs() {
	need_emulator
	dmesg >log
	if chip_is kirkwood; then
		has 'sampling from a timer' log
		lacks 'pxa.*(interrupt|not bound)' log
	elif has_quirk foreign-core-irq; then
		has 'interrupt unusable: another source' log
		has 'sampling from a timer' log
	elif has_quirk no-core-irq; then
		has 'interrupt unusable: a test overflow' log
		has 'sampling from a timer' log
	else
		has 'sampling from the overflow interrupt' log
	fi
	if has_quirk dirty-boot && ! chip_is kirkwood; then
		has 'left user access on' log
	else
		lacks 'user access' log
	fi
	if has_quirk feroceon-old-codes; then
		has '3000 loads count as 0, and as 30.. by the older code' log
	else
		lacks doubtful log
	fi
	if has_quirk dead-l2-counters; then
		has 'leaving out the L2 events: their counters stay at zero' log
	else
		lacks 'L2 events' log
	fi
}

reloads() {
	local scope=task

	need_unloadable
	! tasks_keep_the_pmu || scope=system
	for _ in $(seq "${RELOADS:-5}"); do
		reload
		count_event $scope
	done
}

# Prints the interrupts, memory regions and timers that the driver holds. After rmmod its symbols
# are gone, so a leaked timer would show as a bare address.
holdings() {
	grep -hE 'pxa-(core|mc)-pmu|b0000000' /proc/interrupts /proc/iomem || true
	grep -E '^ #[0-9]+:.*(pxa_pmu|, 0x|pxa_mc_poll)' /proc/timer_list || true
}

unloading_leaves_nothing() {
	need_unloadable
	hold count_event system
	holdings >held
	release
	chip_is kirkwood || has pxa-core-pmu held
	for thing in pxa-mc-pmu b0000000 pxa_mc_poll; do
		if has_mc; then has $thing held; else lacks $thing held; fi
	done
	rmmod pxa_pmu
	holdings >held
	insmod "$MODULE"
	same '' "$(cat held)"
}

open_events_refuse_rmmod() {
	need_unloadable
	hold count_event crowd
	exits 1 rmmod pxa_pmu
	release
	reload
}

# The multiplexing timer outlives the last event by up to its interval.
rmmod_straight_after_multiplexing() {
	need_unloadable
	echo 2000 | tee $PMUS/pxa_*/perf_event_mux_interval_ms
	count_event crowd
	rmmod pxa_pmu
	sleep 3 # for the timer to fire, if it is still armed
	insmod "$MODULE"
}

user_access_is_off_while_the_driver_is_bound() {
	local sigill=132 unbound

	! chip_is kirkwood || skip "no source shows this chip's register for user access"
	need_unloadable
	exits $sigill workload peek
	rmmod pxa_pmu
	workload peek && unbound=0 || unbound=$?
	insmod "$MODULE"
	exits $sigill workload peek
	[ -z "$PXA_BOARD_CONTROL" ] || same "$(has_quirk dirty-boot && echo 0 || echo $sigill)" "$unbound"
}

there_is_no_unbind() {
	ls /sys/bus/platform/drivers/pxa-core-pmu /sys/bus/platform/drivers/pxa-mc-pmu >files
	has '^uevent$' files
	lacks bind files
}

tasks_are_counted_after_a_reload() {
	count_event task
}

rmmod_before_a_counted_task_exits() {
	need perf
	driver_is_module || skip "the driver is not loaded as a module"
	hold sh -c 'echo; exec cat'
	perf stat -e cycles -p "$holder" true
	if tasks_keep_the_pmu; then
		exits 1 rmmod pxa_pmu
		dmesg >log
		has 'rmmod is now refused' log
		release
	else
		rmmod pxa_pmu
		release
		insmod "$MODULE"
	fi
	count_event task
}

run_cases the_log_says_how_sampling_runs unloading_leaves_nothing open_events_refuse_rmmod \
	rmmod_straight_after_multiplexing reloads user_access_is_off_while_the_driver_is_bound \
	there_is_no_unbind tasks_are_counted_after_a_reload rmmod_before_a_counted_task_exits
