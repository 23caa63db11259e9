#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# bring-up.sh [quirks]
#
# The kit for a real board, unpacked and run as its user would: on the default
# board and under a few quirks, or under each quirk alone.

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
	sed -n 's/.*  \[\(.*\)\]$/\1/p' out | sort | xargs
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

# names QUIRK...
names() {
	with_kit ./bring-up "${@/#/--quirk=}"
	same "$(printf '%s\n' "$@" | sort | xargs)" "$(quirks_named)"
}

the_selftests_pass_or_say_why_not() {
	with_kit 'insmod pxa_pmu.ko; ./run_kselftest.sh' --stock-dtb
	lacks 'not ok' out
	has 'SKIP.*needs the emulated board' out
	between 40 "$(grep '^# ok' out | grep -vc SKIP)" 1000
}

KIT=$(make -s -C "$TOP" kit)
if [[ ${1-} == quirks ]]; then
	mapfile -t cases < <(quirk_names | sed '/suspend-scrambles/d; s/^/names /')
else
	cases=(the_default_board the_selftests_pass_or_say_why_not
		'names no-core-irq count-in-wfi pmn3-write-40001 no-l2 mc-clear-by-zero')
fi
run_cases "${cases[@]}"
