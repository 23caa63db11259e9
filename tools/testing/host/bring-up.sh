#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The kit for a real board, unpacked and run as its user would.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

# with_kit COMMAND [OPTION]...: runs the command in the unpacked kit, with only busybox, and without
# the variables that say that the board is emulated.
with_kit() {
	local unpack='tar -xzf kit.tar.gz'

	# Decompressing takes the board seconds, so do it on the PC, unless a case supplies
	# kit.tar.gz.
	if [[ ! -e kit.tar.gz ]]; then
		gzip -dc "$TOP/$KIT" >kit.tar
		unpack='tar -xf kit.tar'
	fi
	exits 0 board --no-insmod --copy kit.tar* "${@:2}" -- "set -e
		unset PXA_BOARD_CONTROL PXA_BOARD_QUIRKS PXA_BOARD_FLAVOUR
		rm -r /lib /usr/bin/perf /usr/local/bin/*; mv /pxa_pmu.ko for-this-kernel.ko
		$unpack; cd pxa_pmu-kit; $1"
}

# The same, with the module that a kit for that board's kernel would hold.
with_its_kit() {
	with_kit "mv ../for-this-kernel.ko pxa_pmu.ko; $1" "${@:2}"
}

quirks_named() {
	sed -n 's/.*  \[\(.*\)\]$/\1/p' out | sort | xargs
}

# On the emulated board, the model's figures in the report must be the measured ones.
the_model_is_quoted_truly() {
	local measured quoted

	sed -n 's/.* \([0-9]*\) cycles; the model takes \([0-9]*\) .*/\1 \2/p' out >figures
	same 5 "$(wc -l <figures)"
	while read -r measured quoted; do
		near "$measured" "$quoted" 20
	done <figures
}

the_default_board() {
	with_kit './bring-up; ./perf --version'
	has '^perf version' out
	same '' "$(quirks_named)"
	has '^CPU ID .*0x56.*0x840' out
	has '^chip ID +0x' out
	has '^core interrupt +fires' out
	has '^own sample buffer +stale in 0 of 20 ' out
	has '^system-wide buffer +stale in 0 of [0-9]{3,} lines' out
	the_model_is_quoted_truly
	has '^MC interrupt +fires' out
	has '^MC clock .* 400 MHz idle' out
	has '^same-named events +10 of 10 agree' out
	has ' simd_cycles' out
	has '^counts past 32 bits +carry' out
	has '^known counts +6 of 6 right' out
}

kirkwood() {
	with_its_kit ./bring-up --board kirkwood --kernel debian
	same '' "$(quirks_named)"
	has '^chip ID +6281' out
	has '^event codes +the newer ones' out
	has '^counts past 32 bits +carry' out
	has '^known counts +7 of 7 right' out
	has '^same-named events +6 of 6 agree' out
	lacks '^MC|simd_' out
	the_model_is_quoted_truly
	same 11 "$(grep -c '^l2c_' out)"
	has '^l2c_data_read_access +10. +10. +10. +[0-5]$' out
	has '^l2c_data_read_miss +[0-5] +10. +10. +[0-5]$' out
	# L2 holds a quarter of the lines, and those may leave before the count, or after it.
	has '^l2c_dirty_eviction +[0-5] +[0-5] +(7[5-9]|[89].|1[01].|12[0-5]) +[0-5]$' out
	has '^l2c_inst_access +[0-5] +[0-5] +[0-5] +10.$' out
}

kirkwood_s_quirks() {
	with_its_kit ./bring-up --board kirkwood --kernel debian \
		--quirk={feroceon-old-codes,count-in-wfi,dead-l2-counters}
	same 'count-in-wfi dead-l2-counters feroceon-old-codes' "$(quirks_named)"
	has '^known counts +3 of 3 right' out
}

pxa910() {
	with_kit ./bring-up --board pxa910 --stock-dtb --quirk no-l2
	same no-l2 "$(quirks_named)"
	has '^core interrupt +fires' out
	lacks '^MC' out
}

# Preemption, a tick of 10 ms, little memory, and no perf.
a_board_like_the_chumby_8() {
	cp "$TOP/$KIT" kit.tar.gz
	with_its_kit "uname -v; grep MemTotal /proc/meminfo; ./bring-up
		./pxa-stat pxa_pmu/bottleneck dcache 3 64" --flavour preempt --memory 128 --stock-dtb
	has PREEMPT out
	between 100000 "$(awk '/^MemTotal/ { print $2 }' out)" 131072
	same '' "$(quirks_named)"
	same dcache: "$(awk '/of the cycles,/ { print $1; exit }' out)"
}

# names QUIRK...
names() {
	with_kit ./bring-up "${@/#/--quirk=}"
	same "$(printf '%s\n' "$@" | sort | xargs)" "$(quirks_named)"
}

several_quirks() {
	names no-core-irq count-in-wfi pmn3-write-40001 no-l2 mc-clear-by-zero
}

one_quirk() {
	names "$1"
}

dead_counters() {
	with_kit '! ./bring-up' --quirk dead-counters
	has 'the counters do not count' out
}

a_kit_without_kdir_says_so() {
	has 'loads only on the emulated board' "$SAID"
	tar -xzOf "$TOP/$KIT" pxa_pmu-kit/EMULATED-BOARD-ONLY >out
	has 'make kit KDIR=' out
}

# selftests_pass LEAST [PROGRAM]...
selftests_pass() {
	local programs=("${@:2}")

	with_kit "insmod pxa_pmu.ko; ./run_kselftest.sh ${programs[*]/#/-t pxa_pmu:}" --stock-dtb
	# Shown only if the case fails.
	grep -B 8 'not ok' out || true
	tally out 0 any >verdict
	has '^[0-9]+ 0 [1-9]' verdict
	has 'SKIP.*needs the emulated board' out
	between "$1" "$(awk '{ print $1 }' verdict)" 1000
}

some_selftests_pass_or_say_why_not() {
	selftests_pass 6 sysfs.sh counting perf_stat.sh
}

all_selftests_pass_or_say_why_not() {
	selftests_pass 40
}

SAID=$(mktemp)
trap 'rm -f "$SAID"' EXIT
KIT=$(make -s -C "$TOP" kit 2>"$SAID") || fail "$(cat "$SAID")"
mapfile -t quirks < <(living_quirks pxa168 | sed '/suspend-scrambles/d; s/^/one_quirk /')
run_cases the_default_board kirkwood kirkwood_s_quirks pxa910 a_board_like_the_chumby_8 \
	several_quirks dead_counters a_kit_without_kdir_says_so \
	some_selftests_pass_or_say_why_not all_selftests_pass_or_say_why_not "${quirks[@]}"
