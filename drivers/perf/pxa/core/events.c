// SPDX-License-Identifier: GPL-2.0
/*
 * The core's events, with the codes from Marvell's profiler. The manual's tables and
 * perf's JSON are made from these entries and the comment above each.
 */
#include <linux/log2.h>
#include <linux/perf_event.h>
#include <linux/string.h>

#include "core.h"

#define SELECT(code)	const_ilog2(code)
#define CORE(_name, pmn0, pmn1, pmn2, pmn3, ...) {					\
	.name = #_name,									\
	.select_bit = { SELECT(pmn0), SELECT(pmn1), SELECT(pmn2), SELECT(pmn3) },	\
	__VA_ARGS__									\
}

/* Where an older release of Marvell's code for Feroceon differs. A trial can vouch for few. */
#define NEWER_CODES	(PXA_MOHAWK | PXA_FEROCEON)

/* Feroceon's L2 has counters of its own, which this driver leaves alone. */
const struct pxa_core_event_type pxa_event_types[] = {
	/* Core clock cycles */
	CORE(cpu_cycles, 0x3, 0x3, 0x3, 0x3, .follows_clock = true),
	/* Instructions retired */
	CORE(inst_retired, 0x41, 0, 0, 0, .follows_clock = true),
	/* Cycles that issue a single instruction */
	CORE(single_issue, 0, 0x41, 0, 0),
	/* Cycles with the issue stage stalled */
	CORE(hold_issue, 0, 0x8001, 0, 0, .only = NEWER_CODES),
	/* Cycles held by a load or store multiple */
	CORE(hold_ldm_stm, 0x2001, 0, 0, 0),
	/* Cycles with the reorder buffer full */
	CORE(rob_full, 0, 0x201, 0, 0, .only = PXA_MOHAWK),
	/* Cycles with ALU A1 stalled */
	CORE(a1_stall, 0, 0, 0x401, 0, .only = PXA_MOHAWK),

	/* Branches retired */
	CORE(branch_retired, 0, 0x101, 0, 0, .arm_alias = "br_retired"),
	/* Branches taken; Marvell's longer description says correct predictions */
	CORE(branch_taken, 0, 0, 0, 0x101),
	/* Branches predicted correctly */
	CORE(branch_predicted, 0x2000001, 0, 0, 0, .only = NEWER_CODES),
	/* Branches mispredicted */
	CORE(branch_mispredicted, 0, 0, 0x101, 0, .arm_alias = "br_mis_pred"),

	/* Instruction fetches that miss the L1 instruction cache */
	CORE(icache_read_miss, 0, 0x5, 0, 0, .arm_alias = "l1i_cache_refill"),
	/* Bus beats read by the instruction cache; Marvell's Feroceon code says a latency */
	CORE(icache_read_beat, 0, 0x801, 0, 0),
	/* Cycles that instruction fetches wait for the bus */
	CORE(icache_read_latency, 0x801, 0, 0, 0),

	/* L1 data cache reads and writes, hit or miss */
	CORE(dcache_access, 0, 0, 0x9, 0, .arm_alias = "l1d_cache"),
	/* Data reads */
	CORE(data_read_access, 0x80001, 0x10001, 0, 0, .arm_alias = "l1d_cache_rd",
	     .only = NEWER_CODES),
	/* Data reads that hit in the L1 data cache */
	CORE(dcache_read_hit, 0x5, 0, 0, 0),
	/* Data reads that miss the L1 data cache, uncached reads included */
	CORE(dcache_read_miss, 0x9, 0x9, 0, 0x5, .arm_alias = "l1d_cache_refill_rd"),
	/* Bus beats read by the data cache */
	CORE(dcache_read_beat, 0, 0, 0, 0x801),
	/* Cycles that data cache reads wait for the bus */
	CORE(dcache_read_latency, 0, 0, 0x801, 0),
	/* Data writes */
	CORE(data_write_access, 0x40001, 0, 0, 0x400001, .arm_alias = "l1d_cache_wr",
	     .only = PXA_MOHAWK, .disputed = BIT(3)),
	/* Data writes */
	CORE(data_write_access, 0x40001, 0, 0, 0x40001, .arm_alias = "l1d_cache_wr",
	     .only = PXA_FEROCEON),
	/* Data writes */
	CORE(data_write_access, 0, 0, 0, 0x40001, .arm_alias = "l1d_cache_wr",
	     .only = PXA_OLDER_FEROCEON),
	/* Data writes that hit in the L1 data cache */
	CORE(dcache_write_hit, 0x11, 0, 0, 0),
	/* Data writes that miss the L1 data cache, uncached writes included */
	CORE(dcache_write_miss, 0x21, 0x11, 0, 0x9),
	/* Bus beats written by the data cache */
	CORE(dcache_write_beat, 0, 0, 0, 0x1001),
	/* Cycles that data cache writes wait for the bus */
	CORE(dcache_write_latency, 0, 0, 0x1001, 0),

	/* Instruction TLB misses */
	CORE(itlb_miss, 0, 0x21, 0, 0, .arm_alias = "l1i_tlb_refill"),
	/* Data TLB misses */
	CORE(dtlb_miss, 0, 0, 0x11, 0, .arm_alias = "l1d_tlb_refill"),
	/* TLB misses, instruction plus data */
	CORE(tlb_miss, 0, 0, 0, 0x11),
	/* Bus beats read by page-table walks */
	CORE(mmu_read_beat, 0, 0x401, 0, 0),
	/* Cycles that page-table walks wait for the bus */
	CORE(mmu_read_latency, 0x401, 0, 0, 0),

	/* Bus beats written by the write buffer */
	CORE(wb_write_beat, 0, 0x1001, 0x201, 0),
	/* Cycles that the write buffer waits for the bus */
	CORE(wb_write_latency, 0x1001, 0, 0, 0),
	/* Cycles with the write buffer full */
	CORE(wb_full, 0, 0, 0, 0x201),
	/* Cycles with the bus interface unit in use */
	CORE(biu_busy, 0, 0, 0, 0x10001, .only = NEWER_CODES),
	/* Cycles in which two or more masters want the bus */
	CORE(biu_contended, 0, 0, 0x10001, 0, .only = NEWER_CODES),

	/* Reads that hit in L2, data or instruction */
	CORE(l2c_read_hit, 0, 0, 0x20000001, 0x20000001, .only = PXA_MOHAWK),
	/* Reads that miss L2, data or instruction */
	CORE(l2c_read_miss, 0, 0, 0x40000001, 0x40000001, .arm_alias = "l2d_cache_refill_rd",
	     .only = PXA_MOHAWK),
	/* Writes that hit in L2 */
	CORE(l2c_write_hit, 0x20000001, 0x20000001, 0, 0, .only = PXA_MOHAWK),
	/* Writes that miss L2 */
	CORE(l2c_write_miss, 0x40000001, 0x40000001, 0, 0, .only = PXA_MOHAWK),
	/* Reads that L2 sends to the external bus */
	CORE(l2c_bus_read, 0x80000001, 0, 0, 0, .only = PXA_MOHAWK),
	/* Cycles taken by L2's latest external read: a gauge, not a total */
	CORE(l2c_last_latency, 0, 0x80000001, 0, 0, .gauge = true, .only = PXA_MOHAWK),

	/* Cycles spent in the iWMMXt unit */
	CORE(simd_cycles, 0x1000001, 0, 0, 0, .only = PXA_MOHAWK),
	/* iWMMXt instructions retired */
	CORE(simd_inst_retired, 0, 0x1000001, 0, 0, .only = PXA_MOHAWK),
	/* Cycles with the iWMMXt issue stage stalled */
	CORE(simd_hold_issue, 0, 0, 0x1000001, 0, .only = PXA_MOHAWK),
	/* Cycles with the iWMMXt write-back stage stalled */
	CORE(simd_hold_writeback, 0, 0, 0, 0x1000001, .only = PXA_MOHAWK),
	/* Cycles with the iWMMXt instruction buffer full */
	CORE(simd_inst_buffer_full, 0, 0, 0x2000001, 0, .only = PXA_MOHAWK),
	/* Cycles with the iWMMXt store FIFO full */
	CORE(simd_store_fifo_full, 0, 0x2000001, 0, 0, .only = PXA_MOHAWK),
	/* Cycles with the iWMMXt retire FIFO full */
	CORE(simd_retire_fifo_full, 0, 0, 0, 0x2000001, .only = PXA_MOHAWK),
	{}
};

/* The first of @core's events after @type, or the first of all after NULL. */
const struct pxa_core_event_type *pxa_next_event_type(const struct pxa_core_event_type *type,
						      enum pxa_core_kind core)
{
	for (type = type ? type + 1 : pxa_event_types; type->name; type++)
		if (!type->only || type->only & core)
			return type;
	return NULL;
}

#define HARDWARE(id, name) \
	{ PERF_TYPE_HARDWARE, PERF_COUNT_HW_##id, name }
#define CACHE(cache, op, result, name) \
	{ PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_##cache | PERF_COUNT_HW_CACHE_OP_##op << 8 | \
			      PERF_COUNT_HW_CACHE_RESULT_##result << 16, name }

/* Only those whose label fits. LLC-loads, for one, would need two counters. */
static const struct {
	u32 perf_type;
	u32 config;
	const char *name;
} generic_events[] = {
	HARDWARE(CPU_CYCLES,		"cpu_cycles"),
	HARDWARE(INSTRUCTIONS,		"inst_retired"),
	HARDWARE(BRANCH_INSTRUCTIONS,	"branch_retired"),
	HARDWARE(BRANCH_MISSES,		"branch_mispredicted"),
	HARDWARE(CACHE_REFERENCES,	"data_read_access"),
	HARDWARE(CACHE_MISSES,		"dcache_read_miss"),
	CACHE(BPU, READ, ACCESS,	"branch_retired"),
	CACHE(BPU, READ, MISS,		"branch_mispredicted"),
	CACHE(L1D, READ, ACCESS,	"data_read_access"),
	CACHE(L1D, READ, MISS,		"dcache_read_miss"),
	CACHE(L1D, WRITE, ACCESS,	"data_write_access"),
	CACHE(L1D, WRITE, MISS,		"dcache_write_miss"),
	CACHE(L1I, READ, MISS,		"icache_read_miss"),
	CACHE(LL, READ, MISS,		"l2c_read_miss"),
	CACHE(LL, WRITE, MISS,		"l2c_write_miss"),
	CACHE(DTLB, READ, MISS,		"dtlb_miss"),
	CACHE(ITLB, READ, MISS,		"itlb_miss"),
};

static const char *generic_name(u32 perf_type, u64 config)
{
	for (int i = 0; i < ARRAY_SIZE(generic_events); i++)
		if (generic_events[i].perf_type == perf_type && generic_events[i].config == config)
			return generic_events[i].name;
	return "";
}

const struct pxa_core_event_type *pxa_generic_event_type(enum pxa_core_kind core, u32 perf_type,
							 u64 config)
{
	const char *name = generic_name(perf_type, config);
	const struct pxa_core_event_type *type;

	pxa_for_each_event_type(type, core)
		if (!strcmp(type->name, name))
			break;
	return type;
}

u8 pxa_counters_with_code(const struct pxa_core_event_type *type, u32 code)
{
	u8 counters = 0;

	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		if (code && pxa_code(type, n) == code)
			counters |= BIT(n);
	return counters;
}
