#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The kit for a real board, unpacked and run as its user would.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

# with_kit COMMAND [OPTION]...: with only busybox, and no word of being emulated.
with_kit() {
	exits 0 board --no-insmod --copy "$TOP/$KIT" "${@:2}" -- "set -e
		unset PXA_BOARD_CONTROL PXA_BOARD_QUIRKS PXA_BOARD_FLAVOUR
		rm /usr/bin/perf /usr/local/bin/* /pxa_pmu.ko
		tar -xzf pxa_pmu-kit.tar.gz; cd pxa_pmu-kit; $1"
}

quirks_named() {
	sed -n 's/.*  \[\(.*\)\]$/\1/p' out | xargs
}

the_default_board() {
	with_kit ./bring-up
	same '' "$(quirks_named)"
	has '^CPU ID .*0x56.*0x840' out
	has '^chip ID +0x' out
	has '^core interrupt +fires' out
	has '^MC interrupt +fires' out
	has '^MC clock .* 400 MHz idle' out
	has '^same-named events +10 of 10 agree' out
	has ' simd_cycles' out
}

names() {
	with_kit ./bring-up --quirk "$1"
	same "$1" "$(quirks_named)"
}

the_selftests_pass_or_say_why_not() {
	with_kit 'insmod pxa_pmu.ko; ./run_kselftest.sh' --stock-dtb
	lacks 'not ok' out
	has 'SKIP.*needs the emulated board' out
	between 40 "$(grep '^# ok' out | grep -vc SKIP)" 1000
}

KIT=$(make -s -C "$TOP" kit)
cases=(the_default_board the_selftests_pass_or_say_why_not)
for quirk in $(quirk_names); do
	[[ $quirk == suspend-scrambles ]] || cases+=("names $quirk")
done
run_cases "${cases[@]}"
