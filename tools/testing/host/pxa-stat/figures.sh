# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2154 # for the measured shell; set in ../pxa-stat.sh
# The sets, their slices, and the figures and margins that come of them.

every_formula() {
	local name value

	fake cpu_cycles 4000 inst_retired 2000 icache_read_miss 10 dcache_read_miss 100 \
		dcache_write_miss 20 itlb_miss 4 dtlb_miss 6 icache_read_latency 200 \
		dcache_read_latency 1200 dcache_write_latency 80 icache_read_beat 40 \
		dcache_read_beat 400 dcache_write_beat 10 wb_write_latency 70 wb_write_beat 35 \
		mmu_read_latency 90 mmu_read_beat 10 branch_retired 500 branch_mispredicted 35 \
		hold_issue 1600 hold_ldm_stm 440 rob_full 480 a1_stall 520 wb_full 560 \
		kernel_share 25 faults 3 switches 0 data_read_access 800 l2c_read_hit 90 l2c_read_miss 30 \
		l2c_write_hit 7 l2c_write_miss 2 mc_clock 10000 mc_idle 6000 mc_busy_no_data 1000 \
		mc_trfc_wait 150 mc_data_req 200 mc_activate_cmd 30 mc_read_cmd 16384 \
		mc_write_cmd 4096 ms 2000
	printf '%s,%s\n' >expected metric value ipc 0.5000 cycles 8000000 instructions 4000000 \
		icache_mpki 5.0000 dcache_mpki 60.0000 itlb_mpki 2.0000 dtlb_mpki 3.0000 \
		icache_penalty 400000 dcache_read_penalty 2400000 dcache_write_penalty 160000 \
		icache_wait 5.0000 dcache_read_wait 3.0000 dcache_write_wait 8.0000 wb_wait 2.0000 \
		mmu_wait 9.0000 branch_miss_rate 7.0000 branch_stall 4.3750 tlb_stall 2.2500 \
		icache_stall 5.0000 dcache_read_stall 30.0000 dcache_write_stall 2.0000 \
		issue_stall 40.0000 ldm_stm_stall 11.0000 rob_stall 12.0000 alu_stall 13.0000 \
		wb_stall 14.0000 user_share 75.0000 kernel_share 25.0000 reads_from_l1 87.5000 \
		reads_from_l2 9.3750 reads_from_dram 3.1250 l2d_cache 258000 l2d_cache_rd 240000 \
		l2d_cache_wr 18000 dram_read 125.0000 dram_write 31.2500 dram_utilisation 40.0000 \
		dram_efficiency 75.0000 dram_row_hit_rate 85.0000 dram_refresh_share 1.5000 \
		page_faults 6000 context_switches 0 alignment_faults 0
	exits 0 pxa-stat --csv -M all "${for_slices[@]}" 80
	cut -d, -f 2,3 out | grep -vE '^(elapsed|waiting),' | diff expected -
	exits 0 pxa-stat --csv --exact true
	cut -d, -f 2,3 out | grep -vE '^(elapsed|waiting),' | diff expected -
	same 'counted 100' "$(cut -d, -f 5 out | uniq | xargs)"
	sed 1d expected | while IFS=, read -r name value; do
		exits 0 pxa-stat --csv -M "$name" true
		same "$value" "$(column "$name")"
	done
	exits 0 pxa-stat --csv -M elapsed sleep 0.05
	between 0.05 "$(column elapsed)" 600
}

kirkwood_s_own_formulas() {
	fake kirkwood 1 data_read_access 800 dcache_read_miss 100 l2c_data_read_access 90 \
		l2c_data_read_miss 18 l2c_inst_access 5 l2c_write_access 7 l2c_data_access 97
	exits 0 pxa-stat --json --exact -M source,cache true
	same '[87.5, 10.0, 2.5, 102000, 95000, 7000]' \
		"$(json '[metric["value"] for metric in r["metrics"].values()]')"
	lacks estimated out
}

the_default_is_three_sets() {
	exits 0 pxa-stat --csv "${for_slices[@]}" 30
	same "metric ipc cycles instructions elapsed waiting branch_stall tlb_stall icache_stall \
dcache_read_stall dcache_write_stall wb_stall user_share kernel_share dram_read dram_write \
dram_utilisation page_faults context_switches alignment_faults" "$(cut -d, -f 2 out | xargs)"
	same 3 "$(sort -u slices | wc -l)"
}

# Three sets have six orders. The chance that 30 rounds show fewer than three is 1 in 10^13.
each_round_has_a_new_order() {
	exits 0 pxa-stat --csv "${for_slices[@]}" 90
	head -n 90 slices | paste - - - >rounds
	same '' "$(awk -F '\t' '$1 == $2 || $2 == $3 || $1 == $3' rounds)"
	between 3 "$(sort -u rounds | wc -l)" 6
}

no_division_by_zero() {
	fake cpu_cycles 0 no_burst 1 samples 0
	exits 0 pxa-stat --exact true
	has '^ipc +n/a' out
	has '^dram_read +n/a' out
	lacks '\<(nan|inf)\>|Nothing stands out' out
	exits 0 pxa-stat --json --exact true
	same None "$(json 'r["metrics"]["ipc"]["value"]')"
}

# Ten of the metrics each need PMN1 for an event of their own, so ten sets are the least.
# First fit may take one more, and the samples get a run of their own.
sets_are_packed() {
	exits 0 pxa-stat --exact sh -c 'echo >>runs'
	between 11 "$(wc -l <runs)" 12
	rm runs
	exits 0 pxa-stat --exact -r 2 -M ipc,icache_mpki,DRAM_READ sh -c 'echo >>runs'
	same 2 "$(wc -l <runs)"
}

any_choice_of_metrics_has_a_good_plan() {
	same 300 "$(plan-properties 1 300)"
	fake kirkwood 1
	same 300 "$(plan-properties 2 300)"
}

# Each slice is 40 points off, so the 20 or more of a set leave a standard error of 9 or less.
uneven_slices_widen_the_margin() {
	fake mmu_read_latency 500000 samples 0
	exits 0 pxa-stat --csv -M tlb_stall,icache_stall "${for_slices[@]}" 40
	between 2 "$(column tlb_stall 6)" 3
	fake noise 80
	exits 0 pxa-stat --csv -r 2 -M tlb_stall,icache_stall "${for_slices[@]}" 40
	between 6 "$(column tlb_stall 7)" 30
	between 3 "$(column tlb_stall 6)" 40
}

the_dram_alone_has_the_least_margin() {
	exits 0 pxa-stat --csv -M dram_read true
	near "$(column dram_read 6)" "$(calc "$(column dram_read) / 50")" 1
}

a_figure_with_too_few_slices_is_left_open() {
	fake samples 5
	exits 0 pxa-stat --exact true
	has 'kernel_share +n/a' out
	has '^Too little CPU time for some figures: give the command more work' out
	lacks 'bound by|^Hottest' out

	# One interval is too short for three rounds of eleven slices, however slow the host is.
	exits 0 pxa-stat --json -M all -I 10 -o report sleep 0.02
	head -n 1 report >out
	same 'True None' "$(json 'str(r["too_short"]) + " " + str(r["metrics"]["wb_wait"]["value"])')"
}

# Two pinned events, such as cycles and instructions, leave PMN2 and PMN3.
what_is_shut_out_is_unmeasured() {
	fake_calm_program
	fake held 3 dcache_read_latency 400000
	exits 0 pxa-stat "${for_slices[@]}" 30
	has '^Another program holds counters' out
	has '^Unmeasured for that reason: tlb icache$' out
	has '^dcache: 40%' out
	lacks 'exact|Too little' out
	exits 0 pxa-stat --json "${for_slices[@]}" 30
	same "[['tlb', 'icache'], ['tlb', 'icache']]" "$(json '[r["unmeasured"], r["shut_out"]]')"
}

# The fake counts the same before each read, so a total in place of a difference would show.
intervals() {
	pxa-stat --csv -I 10 -M cycles,dram_read -o out sh -c \
		'until [ "$(wc -l <out)" -ge 7 ]; do sleep 0.01; done'
	same time,group,metric,value,unit,counted,margin "$(grep time out)"
	same 'cycles,1000000000 dram_read,7629.3945' "$(sed 1d out | cut -d, -f 3,4 | sort -u | xargs)"
	grep cycles out | cut -d, -f 1 | sort -nc
	exits 0 pxa-stat -I 10 -M ipc,wb_wait sleep 0.05
	has '^ +0.0[0-9]+ s  ipc 1.00, wb_wait 1.00$' out
	same 1 "$(grep -c '^ipc  ' out)"
}

# Half of the intervals have their samples in the kernel.
the_whole_run_follows_the_intervals() {
	local lines

	fake samples 50 kernel_share 100
	pxa-stat -I 20 -M cycles,kernel_share -o out sh -c 'until [ "$(wc -l <out)" -ge 3 ]; do sleep 0.01; done
		echo kernel_share 0 >>board; last=$(($(wc -l <out) + 3))
		until [ "$(wc -l <out)" -ge $last ]; do sleep 0.01; done'
	sed '/^$/,$d' out >intervals
	lacks '^[^ ]' intervals
	has '^ +0.0[0-9]+ s  kernel 100%: .*; cycles 1.0+ G, kernel_share 100%$' intervals
	lines=$(wc -l <intervals)
	near "$(awk '$1 == "cycles" { print $2 }' out)" "$lines" 4
	between -3 "$(calc "$(awk '$1 == "kernel:" { print $2 + 0 }' out) - 100 * $(grep -c 'kernel 100' intervals) / $lines")" 3
}

mean_and_spread() {
	fake_runs 2 4 4 4 5 5 7 9
	exits 0 pxa-stat -r 8 --csv -M cycles "${next_rate[@]}"
	same $'group,metric,value,unit,counted,stddev\nbasic,cycles,5000,cycles,100,2138' \
		"$(cut -d, -f 1-6 out)"
	exits 0 pxa-stat -r 1 --csv -M cycles true
	same n/a "$(column cycles 6)"
}

unlike_runs_are_not_mixed() {
	exits 3 pxa-stat -r 5 --csv -M cycles sh -c '[ ! -e board ] || { echo cpu_cycles 1 >board; exit 3; }; touch board'
	has 'run 2 ended with status 3, but the runs before it with 0' out
	same 1000000000 "$(column cycles)"
	exits 1 pxa-stat -r 3 --json -M cycles false
	same 3 "$(json 'r["runs"]')"

	exits 0 pxa-stat --exact -M ipc,wb_wait sh -c '[ ! -e once ] || echo ms 400 >board; touch once'
	has 'the runs did different work: they used from 0.400 to 1.000 s' out
	has 'the first took the longest.* --warmup' out
}

an_hour_of_samples_takes_little_memory() {
	local bytes share

	head -c 4000000 /dev/zero >mapped
	an-hour >out
	read -r bytes share <out
	between 1e6 "$bytes" 10e6
	between 44 "$share" 56
}

CASES+=(
	the_dram_alone_has_the_least_margin
	every_formula kirkwood_s_own_formulas the_default_is_three_sets each_round_has_a_new_order
	no_division_by_zero sets_are_packed any_choice_of_metrics_has_a_good_plan
	uneven_slices_widen_the_margin a_figure_with_too_few_slices_is_left_open
	what_is_shut_out_is_unmeasured intervals mean_and_spread unlike_runs_are_not_mixed
	the_whole_run_follows_the_intervals
	an_hour_of_samples_takes_little_memory
)
