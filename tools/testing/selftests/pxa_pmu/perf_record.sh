#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Sampling through stock perf.

# shellcheck source=tools/testing/selftests/pxa_pmu/lib.sh
. "$(dirname "$0")/lib.sh"

PERF=perf
# This leaves out the kernel's user helpers at ffff0xxx, which run in user mode.
KERNEL_ADDRESS='^ *(bf|[c-e][0-9a-f]|f[0-9a-e])[0-9a-f]{6}$'

record() {
	need "$PERF"
	exits 0 "$PERF" record -N -B "$@"
}

# samples FIELDS: writes those fields of each sample into ./samples.
samples() {
	$PERF script -F "$@" >samples
}

# perf falls back to cpu-clock without a word, so check what it recorded.
no_options() {
	PERF=$1
	record workload spin 100
	samples event
	has '^ *cycles' samples
	lacks clock samples
	between 300 "$(wc -l <samples)" 5000
}

the_report_finds_the_hot_function() {
	record workload spin 200
	exits 0 perf report --stdio --sort symbol
	between 60 "$(awk '/long_phase/ { print $1 + 0 }' out)" 80
	between 18 "$(awk '/short_phase/ { print $1 + 0 }' out)" 30
}

a_fixed_period() {
	record -e cycles -c 1000000 workload spin 100
	samples ip
	fits_spin_100 $(($(wc -l <samples) * 1000000))
}

a_frequency_system_wide() {
	record -a -F 500 workload spin 200
	samples comm,time
	near "$(awk '/workload/ { last = $2 + 0; if (!n++) first = last }
		END { print n / (last - first) }' samples)" 500 15
}

call_graphs() {
	record -g -F 9973 workload calls 100000
	exits 0 perf report --stdio --no-children
	has sys_getppid out
	has 'ret_fast_syscall|__sys_trace_return|ret_slow_syscall' out
}

several_events() {
	! sampling_is_polled || skip "needs the overflow interrupt"
	record -F 1000 -e cycles,instructions,branches,br_mis_pred workload spin 50
	samples event
	same 4 "$(sort -u samples | wc -l)"
}

leader_sampling() {
	record -e '{cycles,instructions}:S' -c 1000000 workload spin 100
	samples event,period
	fits_spin_100 "$(awk '/instructions/ { sum += $1 } END { print sum }' samples)"
}

period_one_ends() {
	local throttled

	throttled=$(log_count 'sampling throttled')
	sleep 6 # for the log's rate limit
	record -e cycles -c 1 workload spin 40
	samples time
	# The throttle limits the CPU time, which on a debug kernel is enough for about 300 samples.
	between 100 "$(wc -l <samples)" 30000
	same $((throttled + 1)) "$(log_count 'sampling throttled')"
	exits 0 perf report --stats
	has 'LOST_SAMPLES events: +[1-9]' out
}

# Timer sampling would charge the misses to whatever code is running, so it must refuse them.
misses_are_sampled_or_refused() {
	need perf
	[ "$PXA_BOARD_FLAVOUR" != debug ] || skip "a debug kernel runs without the cache models"
	if sampling_is_polled; then
		! perf record -N -B -e cache-misses true 2>out || fail "it was not refused"
		dmesg >log
		has "use -e cycles, or -e '.cycles,EVENT.:S'" log
	else
		record -e cache-misses workload walk 64
	fi
	record -e '{cycles,dcache_read_miss}:S' workload walk 64
	samples event,period
	near "$(awk '/dcache/ { sum += $1 } END { print sum }' samples)" $(((64 << 20) / 32)) 5
}

# With no random addresses, the copy of a shallow stack would run past the last user address.
a_shallow_stack_is_copied() {
	record --call-graph dwarf workload spin 20
	samples event
	has '^ *cycles' samples
}

user_and_kernel() {
	record -e cycles:u -F 5000 workload calls 100000
	samples ip
	has . samples
	lacks "$KERNEL_ADDRESS" samples
	record -e cycles:k -F 5000 workload calls 100000
	samples ip
	has . samples
	same 0 "$(grep -cvE "$KERNEL_ADDRESS" samples)"
}

an_unprivileged_user() {
	PERF=$1
	need "$PERF"
	cp "$HERE/workload" .
	at_paranoid 2 "$PERF record -N -B ./workload spin 50" || fail "$(cat out)"
	samples event,ip -f
	has 'cycles.*u' samples
	samples ip -f
	lacks "$KERNEL_ADDRESS" samples
}

# perf top ends when it reads a q. How soon it shows a table depends on the kernel.
quit_when_shown() {
	for _ in $(seq 20); do
		sleep 1
		! grep -qs "$1" out || break
	done
	echo q
}

top() {
	need perf
	(while workload spin 5; do usleep 100000; done) &
	quit_when_shown long_phase | exits 0 perf top --stdio -d 1 -F 1000
	kill $!
	has 'cycles' out
	has 'long_phase' out
}

run_cases "no_options perf" "no_options perf-6.12" the_report_finds_the_hot_function \
	a_fixed_period a_frequency_system_wide call_graphs a_shallow_stack_is_copied \
	several_events leader_sampling period_one_ends misses_are_sampled_or_refused user_and_kernel \
	"an_unprivileged_user perf" "an_unprivileged_user perf-6.12" top
