#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Counting through stock perf.

# shellcheck source=tools/testing/selftests/pxa_pmu/lib.sh
. "$(dirname "$0")/lib.sh"

the_default_events_all_run() {
	need "$1"
	exits 0 "$1" stat -x, workload spin 40
	for event in cycles instructions branches branch-misses; do
		between 1 "$(counted $event)" 1e12
		same 100.00 "$(counted $event 5)"
	done
	near "$(counted instructions)" 42000000 15
}

# A run of each would take minutes, so they take turns in one.
every_name_works() {
	local names

	need "$1"
	for pmu in pxa_core pxa_mc; do
		names=$(find $PMUS/$pmu/events/ -type f ! -name '*.*' | sed 's|.*/||')
		for form in '&' "$pmu/&/"; do
			exits 0 "$1" stat -x, -a -e "$(echo "$names" | sed "s|.*|$form|" | paste -sd,)" \
				sleep 2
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
	near "$(counted inst_retired)" 100000000 15
}

user_and_kernel() {
	need "$1"
	exits 0 "$1" stat -x, -e instructions:u workload spin 20
	if can_split_modes; then
		near "$(counted instructions:u)" 20000000 1
		exits 0 "$1" stat -x, -e '{cycles:u,cycles:k,cycles}' workload calls 10000
		near "$(($(counted cycles:u) + $(counted cycles:k)))" "$(counted cycles)" 1
	else
		same '<not supported>' "$(counted instructions:u)"
		dmesg >log
		has 'CONFIG_CONTEXT_TRACKING_USER_FORCE, CONFIG_VIRT_CPU_ACCOUNTING_GEN' log
	fi
}

set --
for perf in perf perf-6.12; do
	for name in the_default_events_all_run every_name_works codes_as_marvell_writes_them \
		a_weak_group_is_split user_and_kernel; do
		set -- "$@" "$name $perf"
	done
done
run_cases "$@"
