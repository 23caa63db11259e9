#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The files that users' scripts rely on.

# shellcheck source=tools/testing/selftests/pxa_pmu/lib.sh
. "$(dirname "$0")/lib.sh"

formats() {
	cd $PMUS/pxa_core/format
	same 'event:config:0-31 exact:config:36 pmn0:config:32 pmn1:config:33 pmn2:config:34 pmn3:config:35' \
		"$(grep . -- * | xargs)"
	same config:0-4 "$(cat $PMUS/pxa_mc/format/*)"
}

scope_files() {
	same 0 "$(cat $PMUS/pxa_core/cpus)"
	same 0 "$(cat $PMUS/pxa_mc/cpumask)"
	same pxa168 "$(cat $PMUS/pxa_mc/identifier)"
	[ ! -e $PMUS/pxa_core/cpumask ]
}

turns_last_a_millisecond() {
	same '1 1' "$(cat $PMUS/pxa_core/perf_event_mux_interval_ms \
		$PMUS/pxa_mc/perf_event_mux_interval_ms | xargs)"
}

the_device_is_the_parent() {
	! uname -r | grep -qE '^6\.[1-4]([^0-9]|$)' || skip "a PMU has no parent before Linux 6.5"
	for block in core mc; do
		same pxa-$block-pmu "$(basename "$(realpath "$(realpath $PMUS/pxa_$block)/../driver")")"
	done
}

core_events() {
	cd $PMUS/pxa_core/events
	# 48 events, 10 Arm aliases and the gauge's mark
	same 59 "$(find . -type f | wc -l)"
	same event=0x5,pmn1 "$(cat icache_read_miss)"
	same event=0x80000001,pmn0 "$(cat l2c_bus_read)"
	same 1 "$(cat l2c_last_latency.snapshot)"
}

byte_events() {
	need_emulator
	cd $PMUS/pxa_mc/events
	same 23 "$(find . -type f | wc -l)"
	for way in read write; do
		same "$(cat mc_${way}_cmd)" "$(cat mc_${way}_bytes)"
		same MiB "$(cat mc_${way}_bytes.unit)"
		same 8.000000 "$(calc "$(cat mc_${way}_bytes.scale) * 1048576")"
	done
}

run_cases formats scope_files turns_last_a_millisecond the_device_is_the_parent core_events \
	byte_events
