#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Counting through stock perf.

# shellcheck source=tools/testing/selftests/pxa_pmu/lib.sh
. "$(dirname "$0")/lib.sh"

ESTIMATE_MODES=/sys/module/pxa_pmu/parameters/estimate_modes

the_default_events_all_run() {
	need "$1"
	exits 0 "$1" stat -x, workload spin 100
	for event in cycles instructions branches branch-misses; do
		between 1 "$(counted $event)" 1e12
		same 100.00 "$(counted $event 5)"
	done
	fits_spin_100 "$(counted instructions)"
}

# The workload walks 4 MiB, which L2 cannot hold.
details_have_the_last_level_cache() {
	need "$1"
	has_l2_counters || skip "only Kirkwood's L2 has a counter for LLC-loads"
	exits 0 "$1" stat -x, -d workload walk 4096
	near "$(counted LLC-loads)" $((64 << 20 >> 5)) 10
	near "$(counted LLC-load-misses)" $((64 << 20 >> 5)) 10
}

# One run for each event would take minutes, so all are multiplexed in a single run.
every_name_works() {
	local names

	need "$1"
	for pmu in $(blocks | sed 's/^/pxa_/'); do
		names=$(find "$PMUS/$pmu/events/" -type f ! -name '*.*' | sed 's|.*/||')
		for form in '&' "$pmu/&/"; do
			exits 0 "$1" stat -x, -a -e "$(echo "$names" | sed "s|.*|$form|" | paste -sd,)" \
				usleep 200000
			same "$(echo "$names" | wc -l)" "$(grep -c '^[0-9]' out)"
		done
	done
}

codes_as_marvell_writes_them() {
	need "$1"
	exits 0 "$1" stat -x, -e '{r3,pxa_core/event=0x5,pmn1,exact,name=raw/,l1i_cache_refill}:W' true
	between 1 "$(counted r3)" 1e12
	lacks 'not supported' out
	exits 0 "$1" stat -x, -e r5 true
	same '<not supported>' "$(counted r5)"
}

a_weak_group_is_split() {
	need "$1"
	exits 0 "$1" stat -x, -e '{inst_retired,dcache_read_hit}:W' workload spin 100
	between 20 "$(counted inst_retired 5)" 80
	fits_spin_100 "$(counted inst_retired)"
}

user_and_kernel() {
	need "$1"
	exits 0 "$1" stat -x, -e instructions:u workload spin 20
	same '<not supported>' "$(counted instructions:u)"
	dmesg >log
	has 'needs the module parameter estimate_modes=1' log
}

repeats_share_a_counter() {
	need "$1"
	exits 0 "$1" stat -x, -e '{instructions,instructions},inst_retired' workload spin 100
	same '100.00 100.00 100.00' "$(cut -d, -f5 out | xargs)"
	same 1 "$(counted instructions | uniq | wc -l)"
	fits_spin_100 "$(counted inst_retired)"
}

estimates_work_without_root() {
	local millions=600 most_branches=4e6

	# A debug kernel's samples are so rare that each one in the program's start costs 12 million.
	[ "$PXA_BOARD_FLAVOUR" != debug ] || millions=2400 most_branches=24e6
	need "$1"
	cp "$HERE/workload" .
	echo 1 >$ESTIMATE_MODES
	trap 'echo 0 >$ESTIMATE_MODES' EXIT
	at_paranoid 2 "$1 stat -x, ./workload spin $millions" || fail "$(cat out)"
	near "$(counted instructions:u)" ${millions}e6 4
	near "$(counted cycles:u)" ${millions}e6 4
	# The loop has a branch in 200 instructions. Start-up and the sampling add some more.
	between $((millions * 4500)) "$(counted branches:u)" $most_branches
	between 1 "$(counted branch-misses:u)" $((millions * 1000 / 6))
}

set --
for perf in perf perf-6.12; do
	for name in the_default_events_all_run every_name_works codes_as_marvell_writes_them \
		a_weak_group_is_split user_and_kernel repeats_share_a_counter estimates_work_without_root \
		details_have_the_last_level_cache; do
		set -- "$@" "$name $perf"
	done
done
run_cases "$@"
