#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash disable=SC2016 # the measured shell expands them
# pxa-stat with the real driver. host/pxa-stat.sh tests what needs none.

# shellcheck source=tools/testing/selftests/pxa_pmu/lib.sh
. "$(dirname "$0")/lib.sh"

# diagnosis CAUSE ROUNDS CALLS_A_PHASE: the report must rank that cause first, and the perf command
# that it suggests must blame the function that was built to be slow. The workload's phases last
# about one round of multiplexing, which is the hardest case.
diagnosis() {
	local perf=perf

	need_emulator
	need perf
	exits 0 pxa-stat -v bottleneck "$@"
	lacks '.{81}|n/a' out
	if [ "$1" = none ]; then
		has 'bound by its own instructions' out
		lacks 'of the cycles,' out
	else
		same "$1:" "$(awk '/of the cycles,/ { print $1; exit }' out)"
	fi

	! grep -q 'make perf' out || { perf='perf-json'; need $perf; }
	awk -v perf=$perf 'sub(/^  perf record/, perf " record") || more { print; more = /\\$/ }' \
		out >pasted
	exits 0 sh pasted
	exits 0 $perf report --stdio -g none --sort symbol
	lacks cpu-clock out
	same "blame_$1" "$(grep -m 1 -oE 'blame_[a-z_]+|innocent' out)"
}

# These runs last a few ticks, so one time slice that overran to a tick would leave a set too few.
short_runs_keep_their_slices_even() {
	need_emulator
	for _ in $(seq 60); do
		exits 0 pxa-stat --csv bottleneck none 2 33
		grep -m 1 '_stall,n/a' out || true
	done >incomplete
	between -2 "$(wc -l <incomplete)" 2
}

# A chance task switch flushes the caches and adds 0.5% to the penalty, so take the lower of two
# runs.
exact_counts_are_perf_stat_s() {
	local pair

	need perf
	need_emulator
	exits 0 pxa-stat --exact --csv -M cycles,instructions,dcache_read_penalty,wb_wait,user_share \
		workload mix 600
	same 'counted 100' "$(cut -d, -f 5 out | uniq | xargs)"
	mv out ours
	for pair in cycles:cpu_cycles instructions:inst_retired \
		dcache_read_penalty:dcache_read_latency; do
		for _ in 1 2; do
			exits 0 perf stat -x, -e "${pair#*:}" workload mix 600
			counted "${pair#*:}" | xargs
		done >theirs
		near "$(awk -F, -v name="${pair%:*}" '$2 == name { print $3 }' ours)" \
			"$(sort -n theirs | head -n 1)" 1
	done
}

a_short_run_asks_for_exact() {
	need_emulator
	exits 0 pxa-stat -M all bottleneck none 10
	has '^Too little CPU time for some figures: use --exact' out
	has '^wb_wait +n/a' out
	exits 0 pxa-stat --exact -M basic bottleneck none 10
	has '^wb_wait +<?[0-9]' out
}

where_the_data_came_from() {
	local second=l2

	need_emulator
	! chip_is kirkwood || has_l2_counters || skip "L2's counters do not count"
	! has_quirk no-l2 || second=dram
	for walk in "16 l1" "48 $second" "1024 dram"; do
		exits 0 pxa-stat --exact -M source --csv workload walk "${walk% *}"
		between 70 "$(metric "reads_from_${walk#* }")" 100
		same 100 "$(metric reads_from_l1 5)"
		for other in l1 l2 dram; do
			[ $other = "${walk#* }" ] || between 0 "$(metric reads_from_$other)" 15
		done
	done
}

# Three threads exist when pxa-stat attaches, and a fourth starts later.
every_thread_of_a_process() {
	mkfifo go ready
	bottleneck threads <go >ready &
	exec 3>go 4<ready
	read -r _ <&4
	exits 0 pxa-stat --csv -M instructions -p $! sh -c 'echo >&3; cat <&4'
	near "$(metric instructions)" 40e6 1
	wait $!
}

# The work is done by a process that is not the command's child.
the_whole_board() {
	mkfifo go ended
	sh -c 'read -r _ <go; exec bottleneck none 50' >ended &
	exits 0 pxa-stat --csv -M instructions,dram_read -a sh -c 'exec <ended; echo >go; cat'
	between 20e6 "$(metric instructions)" 30e6
	! has_mc || between 0.001 "$(metric dram_read)" 3000
	wait $!
}

# The intervals cover the run with no gap and no overlap.
intervals_add_up() {
	exits 0 pxa-stat --csv -I 10 -M instructions bottleneck none 100
	between 4 "$(grep -c '^[0-9.]*,basic,instructions,' out)" 100
	near "$(awk -F, '{ sum += $4 } END { print sum }' out)" 40e6 2
}

# Field 41 of /proc/PID/stat is the scheduling policy, and 1 is SCHED_FIFO. The command reads it
# while pxa-stat is asleep.
real_time_priority_is_only_for_multiplexing() {
	local policies='sleep 0.01; cut -d " " -f 41 /proc/$PPID/stat /proc/$$/stat | xargs'

	same '1 0' "$(pxa-stat -o report -M tlb_stall,icache_stall sh -c "$policies")"
	same '0 0' "$(pxa-stat -o report -M kernel_share sh -c "$policies")"
}

ctrl_c_still_reports() {
	exits 130 setsid pxa-stat -M cycles sh -c 'kill -INT 0; sleep 9'
	has '^cycles +[0-9]' out
}

only_what_the_chip_has() {
	need_emulator
	exits 0 pxa-stat --json -M all -o report true
	lacks 'leaving out' out
	has '"ipc"' report
	if has_mc; then
		has '"chip": "pxa168".*"rob_stall".*"reads_from_l2".*"dram_read"' report
		return
	fi
	lacks '"dram_' report
	exits 125 pxa-stat -M dram true
	has 'leaving out dram_read: this chip has no mc_read_cmd' out
	if chip_is kirkwood; then
		has '"chip": "kirkwood"' report
		lacks '"(rob_stall|alu_stall)' report
		if ! has_l2_counters; then
			lacks '"(reads_from_l2|l2d_cache)' report
		elif has_quirk feroceon-old-codes; then
			has '"l2d_cache_wr"' report
			lacks '"reads_from_' report
		else
			has '"reads_from_l2".*"l2d_cache_wr"' report
		fi
	else
		has '"chip": "pxa910".*"rob_stall".*"reads_from_l2"' report
	fi
}

lacking_permission() {
	need_emulator
	need_mc
	! at_paranoid 1 'pxa-stat -M dram touch ran' || fail "it ran"
	has 'no permission for pxa_mc.*from 1 to 0' out
	! at_paranoid 1 'pxa-stat -M ipc -p 1 touch ran' || fail "it ran"
	has 'no permission to watch process 1' out
	[ ! -e ran ]
	at_paranoid 1 'pxa-stat -v bottleneck none 100'
	has 'leaving out dram' out
	has '^ipc +[0-9]' out
}

# The workload takes 104 million cycles in user mode and at least 90 million in the kernel. Only the
# user cycles must be counted.
user_mode_only() {
	local parameter=/sys/module/pxa_pmu/parameters/estimate_modes status=0

	need_emulator
	! at_paranoid 2 'pxa-stat -M ipc touch ran' || fail "it ran"
	has 'no permission for pxa_core.*from 2 to 1.*estimate_modes=1' out
	echo 1 >$parameter
	at_paranoid 2 'pxa-stat --csv -r 16 -M cycles,user_share bottleneck kernel 1000' || status=$?
	echo 0 >$parameter
	same 0 "$status"
	has 'counting user mode only' out
	has '^basic:u,cycles,' out
	lacks '^basic.*user_share' out
	near "$(metric cycles)" 104e6 15
}

run_cases "diagnosis kernel 3 80" "diagnosis tlb 3 70" "diagnosis dcache 3 64" \
	"diagnosis icache 3 85" "diagnosis branch 3 40" "diagnosis write_buffer 3 75" \
	"diagnosis none 2 50" \
	short_runs_keep_their_slices_even exact_counts_are_perf_stat_s \
	a_short_run_asks_for_exact where_the_data_came_from every_thread_of_a_process the_whole_board \
	real_time_priority_is_only_for_multiplexing \
	intervals_add_up ctrl_c_still_reports only_what_the_chip_has lacking_permission user_mode_only
