// SPDX-License-Identifier: GPL-2.0
/*
 * Every metric. "make generate" makes the manual's tables and perf's JSON from these entries,
 * so a formula must suit both formula.c and perf's own parser. A % is given as a fraction.
 */
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "metrics.h"

static const char sampled[] = "the user and kernel shares are estimated from samples";
static const char assumed[] = "branch_stall assumes what a mispredicted branch costs";
static const char mixed[] =
	"L2 does not tell data from instructions, so its share and DRAM's are estimates";

#define METRIC(_group, _name, _unit, _formula, ...)				\
	{ .group = #_group, .name = #_name, .unit = _unit, .formula = _formula,	\
	  .description = __VA_ARGS__ }

const struct metric metrics[] = {
	METRIC(basic, ipc, "", "inst_retired / cpu_cycles",
	       "Instructions a cycle"),
	METRIC(basic, cycles, "cycles", "cpu_cycles",
	       "Core clock cycles"),
	METRIC(basic, instructions, "events", "inst_retired",
	       "Instructions retired"),
	METRIC(basic, elapsed, "s", "duration_time",
	       "Time from start to end by the wall clock"),
	METRIC(basic, icache_mpki, "/kinst", "1000 * icache_read_miss / inst_retired",
	       "I-cache misses per 1000 instructions"),
	METRIC(basic, dcache_mpki, "/kinst",
	       "1000 * (dcache_read_miss + dcache_write_miss) / inst_retired",
	       "D-cache misses per 1000 instructions"),
	METRIC(basic, itlb_mpki, "/kinst", "1000 * itlb_miss / inst_retired",
	       "Instruction TLB misses per 1000 instructions"),
	METRIC(basic, dtlb_mpki, "/kinst", "1000 * dtlb_miss / inst_retired",
	       "Data TLB misses per 1000 instructions"),
	METRIC(basic, icache_penalty, "cycles", "icache_read_latency",
	       "Cycles that I-cache misses wait for the bus"),
	METRIC(basic, dcache_read_penalty, "cycles", "dcache_read_latency",
	       "Cycles that D-cache reads wait for the bus"),
	METRIC(basic, dcache_write_penalty, "cycles", "dcache_write_latency",
	       "Cycles that D-cache writes wait for the bus"),
	METRIC(basic, icache_wait, "c/beat", "icache_read_latency / icache_read_beat",
	       "Mean cycles of waiting for a beat to the I-cache"),
	METRIC(basic, dcache_read_wait, "c/beat", "dcache_read_latency / dcache_read_beat",
	       "Mean cycles of waiting for a beat to the D-cache"),
	METRIC(basic, dcache_write_wait, "c/beat", "dcache_write_latency / dcache_write_beat",
	       "Mean cycles of waiting for a beat from the D-cache"),
	METRIC(basic, wb_wait, "c/beat", "wb_write_latency / wb_write_beat",
	       "Mean cycles of waiting for a beat from the write buffer"),
	METRIC(basic, mmu_wait, "c/beat", "mmu_read_latency / mmu_read_beat",
	       "Mean cycles of waiting for a beat of a page-table walk"),
	METRIC(basic, branch_miss_rate, "%", "branch_mispredicted / branch_retired",
	       "Branches that are mispredicted"),
	METRIC(basic, branch_stall, "%", "5 * branch_mispredicted / cpu_cycles",
	       "Cycles lost to mispredicted branches; an estimate: the cost of one is assumed",
	       .estimate = assumed),
	METRIC(basic, tlb_stall, "%", "mmu_read_latency / cpu_cycles",
	       "Cycles that page-table walks wait for the bus after TLB misses"),
	METRIC(basic, icache_stall, "%", "icache_read_latency / cpu_cycles",
	       "The I-cache penalty as a share of all cycles"),
	METRIC(basic, dcache_read_stall, "%", "dcache_read_latency / cpu_cycles",
	       "The D-cache read penalty as a share of all cycles"),
	METRIC(basic, dcache_write_stall, "%", "dcache_write_latency / cpu_cycles",
	       "The D-cache write penalty as a share of all cycles"),
	METRIC(basic, issue_stall, "%", "hold_issue / cpu_cycles",
	       "Cycles with the issue stage stalled"),
	METRIC(basic, ldm_stm_stall, "%", "hold_ldm_stm / cpu_cycles",
	       "Cycles held by a load or store multiple"),
	METRIC(basic, rob_stall, "%", "rob_full / cpu_cycles",
	       "Cycles with the reorder buffer full"),
	METRIC(basic, alu_stall, "%", "a1_stall / cpu_cycles",
	       "Cycles with ALU A1 stalled"),
	METRIC(basic, wb_stall, "%", "wb_full / cpu_cycles",
	       "Cycles with the write buffer full"),
	METRIC(basic, user_share, "%", "cycles:u / (cycles:u + cycles:k)",
	       "Cycles in user mode; an estimate",
	       .estimate = sampled),
	METRIC(basic, kernel_share, "%", "cycles:k / (cycles:u + cycles:k)",
	       "Cycles in the kernel; an estimate",
	       .estimate = sampled),

	METRIC(source, reads_from_l1, "%", "1 - dcache_read_miss / data_read_access",
	       "Data reads served by L1"),
	METRIC(source, reads_from_l2, "%",
	       "(1 - reads_from_l1) * l2c_read_hit / max(l2c_read_hit + l2c_read_miss, 1)",
	       "Data reads served by L2; an estimate: L2 does not tell data from instructions",
	       .estimate = mixed),
	METRIC(source, reads_from_dram, "%", "1 - reads_from_l1 - reads_from_l2",
	       "Data reads served by DRAM or a device; an estimate for the same reason",
	       .estimate = mixed),

	METRIC(cache, l2d_cache, "events", "l2d_cache_rd + l2d_cache_wr",
	       "L2 accesses"),
	METRIC(cache, l2d_cache_rd, "events", "l2c_read_hit + l2c_read_miss",
	       "L2 reads; instruction fetches included"),
	METRIC(cache, l2d_cache_wr, "events", "l2c_write_hit + l2c_write_miss",
	       "L2 writes"),

	METRIC(dram, dram_read, "MiB/s", "mc_read_cmd * #dram_burst_mib / duration_time",
	       "Read bandwidth of all bus masters"),
	METRIC(dram, dram_write, "MiB/s", "mc_write_cmd * #dram_burst_mib / duration_time",
	       "Write bandwidth of all bus masters"),
	METRIC(dram, dram_utilisation, "%", "1 - mc_idle / mc_clock",
	       "Clocks with the controller busy"),
	METRIC(dram, dram_efficiency, "%", "1 - mc_busy_no_data / (mc_clock - mc_idle)",
	       "Busy clocks that move data"),
	METRIC(dram, dram_row_hit_rate, "%", "1 - mc_activate_cmd / mc_data_req",
	       "Requests that find their row open"),
	METRIC(dram, dram_refresh_share, "%", "mc_trfc_wait / mc_clock",
	       "Clocks in which requests wait for a refresh"),
};

const int nr_metrics = ARRAY_SIZE(metrics);
static_assert(ARRAY_SIZE(metrics) < MASK_BITS, "a mask must hold every metric");

int metric_named(const char *name)
{
	for (int metric = 0; metric < nr_metrics; metric++)
		if (!strcmp(metrics[metric].name, name))
			return metric;
	return -1;
}

uint64_t metrics_called(const char *name)
{
	uint64_t found = 0;

	for (int metric = 0; metric < nr_metrics; metric++)
		if (!strcasecmp(metrics[metric].group, name) ||
		    !strcasecmp(metrics[metric].name, name))
			found |= BIT_ULL(metric);
	return found;
}

uint64_t all_metrics(void)
{
	return BIT_ULL(nr_metrics) - 1;
}

const char *group_names(void)
{
	static char names[COLUMNS];
	int length = 0;

	for (int metric = 0; metric < nr_metrics && length < COLUMNS; metric++)
		if (!metric || strcmp(metrics[metric].group, metrics[metric - 1].group))
			length += snprintf(names + length, COLUMNS - length, " %s",
					   metrics[metric].group);
	return names + 1;
}

bool metric_is_share(int metric)
{
	return !strcmp(metrics[metric].unit, "%");
}
