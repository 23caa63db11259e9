#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash disable=SC2016 # the measured shell expands them
# The pxa-stat tool.

# shellcheck source=tools/testing/selftests/pxa_pmu/lib.sh
. "$(dirname "$0")/lib.sh"

# Stands in for perf: each event counts what ./counts says, 1000 by default, for a second.
fake_perf() {
	touch counts
	cat >perf <<-'END'
		#!/bin/sh
		while [ "$1" != -- ]; do
			case $1 in -o) file=$2 ;; -e) events=$2 ;; esac
			shift
		done
		echo "$events" | sed 's|name=\([^/]*\)/\([uk]*\)|\1 \2\n|g' | sed 's|^[},{]*||; s|pxa_[a-z]*/||' |
			tr ,/ '  ' | while read -r event name mode; do
			count=$(sed -n "s/^$event$mode //p" counts)
			[ -z "$name" ] || echo "${count:-1000},,$name,1000000000,100.00,,"
		done >"$file"
		shift
		exec "$@"
	END
	chmod +x perf
	PATH=$PWD:$PATH
}

every_formula() {
	need_emulator
	fake_perf
	printf '%s %s\n' cpu_cycles 4000 inst_retired 2000 icache_read_miss 10 dcache_read_miss 100 \
		dcache_write_miss 20 itlb_miss 4 dtlb_miss 6 icache_read_latency 200 \
		dcache_read_latency 1200 dcache_write_latency 80 icache_read_beat 40 \
		dcache_read_beat 400 dcache_write_beat 10 wb_write_latency 70 wb_write_beat 35 \
		mmu_read_latency 90 mmu_read_beat 10 branch_retired 500 branch_mispredicted 35 \
		hold_issue 1600 hold_ldm_stm 440 rob_full 480 a1_stall 520 wb_full 560 cyclesu 3000 \
		data_read_access 800 l2c_read_hit 90 l2c_read_miss 30 l2c_write_hit 7 l2c_write_miss 2 \
		mc_clock 10000 mc_idle 6000 mc_busy_no_data 1000 mc_trfc_wait 150 mc_data_req 200 \
		mc_activate_cmd 30 mc_read_cmd 1310720 mc_write_cmd 393216 >counts
	exits 0 pxa-stat --csv true
	set -- ipc 0.5 icache_mpki 5 dcache_mpki 60 itlb_mpki 2 dtlb_mpki 3 icache_penalty 200 \
		dcache_read_penalty 1200 dcache_write_penalty 80 icache_wait 5 dcache_read_wait 3 \
		dcache_write_wait 8 wb_wait 2 mmu_wait 9 branch_miss_rate 7 icache_stall 5 \
		dcache_read_stall 30 dcache_write_stall 2 issue_stall 40 ldm_stm_stall 11 rob_stall 12 \
		alu_stall 13 wb_stall 14 user_share 75 kernel_share 25 reads_from_l1 87.5 \
		reads_from_l2 9.375 reads_from_dram 3.125 l2d_cache 129 l2d_cache_rd 120 l2d_cache_wr 9 \
		dram_read 10 dram_write 3 dram_utilisation 40 dram_efficiency 75 dram_row_hit_rate 85 \
		dram_refresh_share 1.5
	same $(($# / 2 + 1)) "$(wc -l <out)"
	while [ $# -gt 0 ]; do
		near "$(metric "$1")" "$2" 0.01
		shift 2
	done
}

no_division_by_zero() {
	fake_perf
	echo 'cpu_cycles 0' >counts
	exits 0 pxa-stat -M basic true
	has '^ipc +n/a' out
	lacks 'nan|inf' out
}

everything_fits_one_screen() {
	need perf
	exits 0 pxa-stat workload spin 400
	between 18 "$(wc -l <out)" 23
	lacks '.{81}' out
	has '^ipc +[0-9.]+\* .*%\* [#.]{10}$' out
	has '^\* multiplexed' out
	# A set that does not fit the counters would show here.
	if can_split_modes; then
		lacks n/a out
		has 'user_share +[6-9][0-9]' out
	else
		has 'user_share +n/a' out
		has 'cannot split user from kernel' out
		lacks 'no turn' out
	fi
}

where_the_data_came_from() {
	local second=l2

	need_emulator
	! has_quirk no-l2 || second=dram
	for walk in "16 l1" "48 $second" "2048 dram"; do
		exits 0 pxa-stat -M source --csv workload walk "${walk% *}"
		between 70 "$(metric "reads_from_${walk#* }")" 100
		same 100 "$(metric reads_from_l1 5)"
		for other in l1 l2 dram; do
			[ $other = "${walk#* }" ] || between 0 "$(metric reads_from_$other)" 20
		done
	done
	exits 0 pxa-stat -M source true
	has 'L2 does not tell data from instructions' out
	lacks '\*' out
}

the_command_is_untouched() {
	need perf
	export status=mine LC_ALL=de_DE.UTF-8
	set -- sh -c 'printf "<%s>" "$@" "$(cat)" "$status" "$LC_ALL" "$PATH"; exit 42' - 'a b' '' '$(x)' '*' -M
	echo input | "$@" >expected || true
	echo input | { pxa-stat -M cache "$@" >seen 2>out || echo $? >status; }
	same 42 "$(cat status)"
	cmp expected seen
	has '^l2d_cache ' out
	exits 137 pxa-stat -M cache -I 100 -- sh -c 'kill -KILL $$'
}

intervals() {
	need perf
	exits 0 pxa-stat --csv -I 100 -M cache,dram workload spin 350
	has '^time,group,metric,value,unit,counted$' out
	between 3 "$(grep -c '^[0-9.]*,cache,l2d_cache,' out)" 12
	between 3 "$(grep -c '^[0-9.]*,dram,dram_read,[0-9]' out)" 12
}

ctrl_c_still_reports() {
	need perf
	exits 130 setsid pxa-stat -M cache sh -c 'kill -INT 0; sleep 9'
	has '^l2d_cache +[0-9]' out
}

the_list() {
	exits 0 pxa-stat --list
	same 'basic source cache dram' "$(grep '^[a-z]' out | xargs)"
	has 'inst_retired / cpu_cycles' out
}

mistakes_are_named() {
	exits 2 pxa-stat -M basic,drams true
	has "no group 'drams'; choose from: basic source cache dram" out
	exits 2 pxa-stat -I 1s true
	has 'whole milliseconds' out
	exits 2 pxa-stat -M
	exits 2 pxa-stat --csv
	has 'no command' out
	exits 127 pxa-stat no-such-program
	has 'no-such-program: command not found' out
}

lacking_permission() {
	need_emulator
	! at_paranoid 2 'pxa-stat touch ran' || fail "it ran"
	has 'no permission for pxa_core.*perf_event_paranoid from 2 to 1' out
	! at_paranoid 1 'pxa-stat -M dram touch ran' || fail "it ran"
	has 'no permission for pxa_mc.*from 1 to 0' out
	[ ! -e ran ]
	at_paranoid 1 'pxa-stat true'
	has 'leaving out dram' out
	has '^ipc +[0-9]' out
}

run_cases every_formula no_division_by_zero everything_fits_one_screen where_the_data_came_from \
	the_command_is_untouched intervals ctrl_c_still_reports the_list mistakes_are_named \
	lacking_permission
