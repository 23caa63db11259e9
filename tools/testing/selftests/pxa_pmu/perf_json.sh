#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A perf built with our event and metric tables.

# shellcheck source=tools/testing/selftests/pxa_pmu/lib.sh
. "$(dirname "$0")/lib.sh"

names_of() {
	find "$PMUS/$1/events/" -type f ! -name '*.*' | sed 's|.*/||'
}

every_event_is_described() {
	need perf-json
	exits 0 perf-json list pmu
	same "$(for block in $(blocks); do names_of "pxa_$block"; done | wc -l)" \
		"$(grep -cE "\((PMN[0-3]|MC[0-3]|L2's)" out)"
	has 'Instructions retired \(PMN0\)' out
}

# The PXA910 has the PXA168's CPU ID, and so its tables, but not its memory controller.
only_the_chip_s_metrics_are_offered() {
	local groups='basic( source)?'

	need perf-json
	if has_mc; then
		groups='basic cache dram source'
	elif has_quirk feroceon-old-codes && has_l2_counters; then
		# Every metric of "source" needs the count of reads.
		groups='basic cache'
	elif chip_is pxa910 || has_l2_counters; then
		groups='basic cache source'
	fi
	exits 0 perf-json list --raw-dump metricgroup
	has "^$groups *\$" out
	exits 0 perf-json list --raw-dump metric
	tr ' ' '\n' <out | grep . >offered
	has '^ipc$' offered
	exits 0 perf-json stat -a -M "$(paste -sd, offered)" true
}

# configs PERF PMU
configs() {
	"$1" stat -vv -a -e "$(names_of "$2" | paste -sd,)" true 2>&1 | grep -E '^  (type|config) '
}

encodings_equal_sysfs() {
	need perf-json
	for block in $(blocks); do
		configs perf-json "pxa_$block" | awk '{ print $2 }' >json
		configs perf-6.12 "pxa_$block" | awk '{ print $2 }' >sysfs
		between 30 "$(wc -l <sysfs)" 200
		diff json sysfs
	done
}

bytes_keep_their_scale() {
	need_mc
	need perf-json
	exits 0 perf-json stat -x, -a -e mc_read_bytes workload walk 2048
	has '^(6[4-9]|[7-9][0-9])\.[0-9]+,MiB,' out
}

frequency_is_honoured() {
	need perf-json
	exits 0 perf-json record -N -B -e cpu_cycles -F 123 true
	exits 0 perf-json evlist -F
	has 'sample_freq=123' out
}

# agrees GROUP ROUNDS PERF_OPTION METRIC...: perf and pxa-stat give the same values.
agrees() {
	need perf-json
	need_emulator
	[ "$1" != dram ] || need_mc
	[ "$1" = basic ] || ! chip_is kirkwood || has_l2_counters || skip "needs the L2 events"
	exits 0 perf-json stat -x, "$3" -M "$1" -- workload mix "$2"
	mv out theirs
	exits 0 pxa-stat --csv -M "$1" workload mix "$2"
	for name in $(pxa-stat --list --csv -M "$1" | sed '1d; /cycles:/d; /waiting_time/d' | cut -d, -f2); do
		[ -z "$(metric "$name")" ] || has "[ ,]$name\$" theirs
	done
	shift 3
	for name; do
		near "$(awk -F, -v name="$name" '$NF ~ "(^| )" name "$" { print $(NF - 1) + 0 }' theirs)" \
			"$(metric "$name")" 10
	done
}

run_cases every_event_is_described only_the_chip_s_metrics_are_offered encodings_equal_sysfs \
	bytes_keep_their_scale frequency_is_honoured \
	"agrees basic 1000 --scale ipc wb_wait dcache_read_stall dcache_read_wait branch_miss_rate" \
	"agrees source 200 --scale reads_from_l1 reads_from_dram" \
	"agrees cache 200 --scale l2d_cache l2d_cache_rd" \
	"agrees dram 2000 -a dram_read dram_write dram_utilisation dram_efficiency dram_row_hit_rate"
