#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The files that users' scripts rely on.

# shellcheck source=tools/testing/selftests/pxa_pmu/lib.sh
. "$(dirname "$0")/lib.sh"

formats() {
	local l2=

	cd $PMUS/pxa_core/format
	! has_l2_counters || l2='l2c:config:37 '
	same "event:config:0-31 exact:config:36 ${l2}pmn0:config:32 pmn1:config:33 pmn2:config:34 pmn3:config:35" \
		"$(grep . -- * | xargs)"
	! has_mc || same config:0-4 "$(cat $PMUS/pxa_mc/format/*)"
}

scope_files() {
	same 0 "$(cat $PMUS/pxa_core/cpus)"
	[ ! -e $PMUS/pxa_core/cpumask ]
	if has_mc; then
		same 0 "$(cat $PMUS/pxa_mc/cpumask)"
		same pxa168 "$(cat $PMUS/pxa_mc/identifier)"
		[ ! -e $PMUS/pxa_mc/caps ]
	else
		[ ! -e $PMUS/pxa_mc ]
	fi
}

the_core_has_its_name() {
	local name=mohawk

	! chip_is kirkwood || name=feroceon
	same $name "$(cat $PMUS/pxa_core/caps/pmu_name)"
}

the_source_of_samples_is_named() {
	local source=interrupt

	need_emulator
	if chip_is kirkwood || has_quirk no-core-irq || has_quirk foreign-core-irq; then
		source=timer
	fi
	same $source "$(cat $PMUS/pxa_core/caps/sampling)"
}

a_slice_lasts_a_millisecond() {
	for block in $(blocks); do
		same 1 "$(cat "$PMUS/pxa_$block/perf_event_mux_interval_ms")"
	done
}

the_device_is_the_parent() {
	! uname -r | grep -qE '^6\.[1-4]([^0-9]|$)' || skip "a PMU has no parent before Linux 6.5"
	for block in $(blocks); do
		same "pxa-$block-pmu" "$(basename "$(realpath "$(realpath "$PMUS/pxa_$block")/../driver")")"
	done
}

core_events() {
	local l2=0

	cd $PMUS/pxa_core/events
	if has_l2_counters; then
		l2=11
		same event=0x101,l2c "$(cat l2c_write_miss)"
	fi
	same event=0x5,pmn1 "$(cat icache_read_miss)"
	# There are 48 events, 10 aliases with Arm's names, and one .snapshot file.
	if ! chip_is kirkwood; then
		same $((48 + 10 + 1)) "$(find . -type f | wc -l)"
		same event=0x80000001,pmn0 "$(cat l2c_bus_read)"
		same 1 "$(cat l2c_last_latency.snapshot)"
	elif [ "$(log_count 'leaving out doubtful events')" = 0 ]; then
		same $((33 + l2 + 9)) "$(find . -type f | wc -l)"
		same event=0x40001,pmn0,pmn3 "$(cat data_write_access)"
	else
		same $((28 + l2 + 8)) "$(find . -type f | wc -l)"
		same event=0x40001,pmn3 "$(cat data_write_access)"
	fi
}

byte_events() {
	need_mc
	need_emulator
	cd $PMUS/pxa_mc/events
	same 23 "$(find . -type f | wc -l)"
	for way in read write; do
		same "$(cat mc_${way}_cmd)" "$(cat mc_${way}_bytes)"
		same MiB "$(cat mc_${way}_bytes.unit)"
		same 8.000000 "$(calc "$(cat mc_${way}_bytes.scale) * 1048576")"
	done
}

run_cases formats scope_files the_core_has_its_name the_source_of_samples_is_named \
	a_slice_lasts_a_millisecond the_device_is_the_parent core_events byte_events
