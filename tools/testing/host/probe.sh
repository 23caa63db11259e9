#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Loading the module on other trees and other chips.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

KIRKWOOD=(--board kirkwood --kernel debian)
ORION5X=0x56055310 ARM926=0x41159260

# Leaves in ./out the log, each PMU that counts, and what the module touched or left behind.
load() {
	cat >guest <<-'END'
		accesses() {
			echo $(($(devmem $((PXA_BOARD_CONTROL + 0x20))) + $(devmem $((PXA_BOARD_CONTROL + 0x24)))))
		}
		held() {
			grep -h . /proc/iomem /proc/interrupts | grep -E 'pmu|b0000000'
			ls /sys/bus/platform/devices /sys/bus/event_source/devices
		}
		held >before
		dmesg -c >/dev/null
		insmod /pxa_pmu.ko
		echo "accesses: $(accesses)"
		for event in pxa_core/cpu_cycles pxa_mc/mc_clock pxa_mc/mc_read_bytes; do
			[ ! -e "/sys/bus/event_source/devices/${event%/*}/events/${event#*/}" ] ||
				events=$events,$event/
		done
		[ -z "$events" ] || perf-6.12 stat -x, -a -e "${events#,}" true 2>&1
		cat /sys/bus/event_source/devices/pxa_mc/events/mc_read_bytes.scale 2>/dev/null
		dmesg
		rmmod pxa_pmu
		held | diff before -
	END
	exits 0 board --no-caches --no-insmod --copy guest "$@" -- 'sh guest'
}

# load_with SOURCE [OPTION]...: with this added to the device tree.
load_with() {
	echo "$1" >extra.dts
	load --dts extra.dts "${@:2}"
}

working_pmus() {
	same "$*" "$(sed -n 's/^[1-9][0-9]*,,\(pxa_[a-z]*\).*/\1/p' out | xargs)"
}

nothing_is_touched() {
	working_pmus
	has '^accesses: 0$' out
}

mainline_tree() {
	load --stock-dtb
	working_pmus pxa_core pxa_mc
	has 'sampling from the overflow interrupt' out
	has 'wraps caught by the overflow interrupt' out
}

pxa_stat_says_what_is_missing() {
	exits 125 board --no-insmod --set cpu-id=0x56158000 -- \
		'pxa-stat true; insmod /pxa_pmu.ko; pxa-stat true'
	has 'the pxa_pmu module is not loaded' out
	has 'loaded but has no pxa_core; dmesg says why' out
}

another_cpu() {
	load --set cpu-id=0x56158000 "$@"
	nothing_is_touched
	has "not bound: the CPU ID is not a PXA168's" out
	lacks SEL_MRVL_ID out
}

# A PXA910's tree may come from a PXA168's, with the node for its memory controller.
a_pxa910_with_a_node_too_many() {
	load_with '#include "pxa168-pmu.dtsi"
		&core_pmu { interrupts = <58>; };' --board pxa910 --stock-dtb
	working_pmus pxa_core
	has 'pxa-mc-pmu.*not bound: a PXA910 has no such counters' out
}

an_early_pxa910_on_mainline_s_tree() {
	load --board pxa910 --stock-dtb --set cpu-id=0x56158000
	working_pmus pxa_core
	has 'sampling from the overflow interrupt' out
	lacks 'not bound' out
}

# Kirkwood has no overflow registers. The model fails the run if the driver touches them because the
# node names an interrupt.
a_kirkwood_with_a_node() {
	load_with '#include "kirkwood-pmu.dtsi"
		&core_pmu { interrupts = <60>; };' "${KIRKWOOD[@]}"
	working_pmus pxa_core
	has 'pxa-core-pmu pmu: .*sampling from a timer' out
}

# another_core_on_a_kirkwood_s_tree CPU_ID
another_core_on_a_kirkwood_s_tree() {
	load_with '#include "kirkwood-pmu.dtsi"' "${KIRKWOOD[@]}" --set cpu-id="$1"
	nothing_is_touched
	has "not bound: the CPU ID is not a Kirkwood's \(CPU ID $1\)\$" out
}

a_kirkwood_s_core_on_a_pxa168_s_tree() {
	load --set cpu-id=0x56251311
	nothing_is_touched
	has "not bound: the CPU ID is not a PXA168's" out
}

an_arm926_id() {
	load --set cpu-id=0x41069265 --stock-dtb
	nothing_is_touched
	has 'not bound: .*0x41069265.*SEL_MRVL_ID' out
}

# dead_counters QUIRK BLOCK SURVIVOR
dead_counters() {
	load --quirk "$1"
	working_pmus "$3"
	has "pxa-$2-pmu .*not bound: the counters do not count" out
}

missing_reg() {
	load_with '&mc_pmu { /delete-property/ reg; };'
	working_pmus pxa_core
	has 'reg is missing' out
}

a_busy_region_and_a_busy_interrupt() {
	load_with '&mc_pmu { reg = <0xd4017000 0x1000>; }; &core_pmu { interrupts = <13>; };'
	working_pmus pxa_core
	has "can't request region" out
	has 'pxa-core-pmu.*interrupt unusable: cannot request it' out
}

no_interrupts_and_a_32_bit_bus_with_bursts_of_8() {
	load_with '&mc_pmu { /delete-property/ interrupts; }; &core_pmu { /delete-property/ interrupts; };' \
		--set sdram-control=0x20c14005
	working_pmus pxa_core pxa_mc
	has 'sampling from a timer' out
	has 'wraps caught by a timer' out
	same 32.000000 "$(calc "$(grep '^0\.000' out) * 1048576")"
}

# Another source takes both lines in the middle of a recording.
lines_that_turn_foreign() {
	local built

	built=$(selftests)
	cat >guest <<-'END'
		perf record -N -B -e cycles -c 1000000 sh -c "./workload spin 50
			devmem $((PXA_BOARD_CONTROL + 0x18)) 32 60
			devmem $((PXA_BOARD_CONTROL + 0x18)) 32 26
			./workload spin 150"
		echo "samples $(perf script -F ip | wc -l)"
		echo "now from the $(cat /sys/bus/event_source/devices/pxa_core/caps/sampling)"
		dmesg
	END
	exits 0 board --copy guest --copy "$built/installed/pxa_pmu/workload" -- 'sh guest'
	same 2 "$(grep -c 'interrupt unusable: another source' out)"
	has '^now from the timer$' out
	between 200 "$(sed -n 's/^samples //p' out)" 300
}

a_disabled_node() {
	load_with '&core_pmu { status = "disabled"; };'
	working_pmus pxa_mc
}

a_second_node_and_an_unknown_bus() {
	load_with '/ { second-pmu { compatible = "marvell,mohawk-pmu"; }; };' \
		--set sdram-control=0x20814006
	working_pmus pxa_core pxa_mc
	has 'another node already describes this block' out
	lacks mc_read_bytes out
	has 'no byte events' out
}

run_cases mainline_tree another_cpu "another_cpu --stock-dtb" \
	a_pxa910_with_a_node_too_many an_early_pxa910_on_mainline_s_tree a_kirkwood_with_a_node \
	"another_core_on_a_kirkwood_s_tree "{$ORION5X,$ARM926} a_kirkwood_s_core_on_a_pxa168_s_tree \
	an_arm926_id "dead_counters dead-counters core pxa_mc" \
	"dead_counters dead-mc-counters mc pxa_core" \
	missing_reg a_busy_region_and_a_busy_interrupt no_interrupts_and_a_32_bit_bus_with_bursts_of_8 \
	lines_that_turn_foreign a_disabled_node a_second_node_and_an_unknown_bus \
	pxa_stat_says_what_is_missing
