// SPDX-License-Identifier: GPL-2.0
/* What can make a program slow on these chips, and what to do about it. */
#include "explain.h"

/* Kirkwood's published figures, which stand in for the other chips'. */
#define CACHE_REFILL	(512 * 21)	/* lines of a first-level cache, each from L2 */
#define TLB_REFILL	(64 * 144)	/* entries, each by a walk of the page table */

/* At perf's own rate, samples with a stack are too many to keep. */
#define CALL_GRAPH	"-F 1000 --call-graph dwarf"

const struct cause causes[NR_CAUSES] = {
	{ "soft_float", CALL_GRAPH, "in software floating point",
	  "This chip has no FPU: use integers, or at least float (0.5f, not 0.5).",
	  SOFT_FLOAT, .is_estimate = true },
	{ "division", CALL_GRAPH, "in software division",
	  "This chip cannot divide: use a constant or a power of two as the divisor.",
	  DIVISION, .is_estimate = true },
	{ "alignment", CALL_GRAPH, "in alignment traps",
	  "Each unaligned load or store traps: align the data, or memcpy() it.",
	  ALIGNMENT, "alignment_faults", .is_estimate = true },
	{ "page_fault", "-e page-faults", "handling page faults",
	  "Touch less new memory: reuse buffers, or map them with MAP_POPULATE.",
	  PAGE_FAULT, "page_faults", .is_estimate = true },
	{ "context_switch", "-e context-switches " CALL_GRAPH, "lost to switches",
	  "A switch between processes empties the caches: use threads, or larger batches.",
	  SWITCH, "context_switches", .is_estimate = true },
	{ "kernel", "-g -e cycles:k", "running in the kernel",
	  "Make fewer and larger system calls, and start fewer processes.",
	  SYSTEM, .is_estimate = true },
	{ "tlb", "-e tlb_miss", "waiting for address translation",
	  "Keep what is used together on the same 4 KiB pages, and avoid long strides.",
	  .metrics = { "tlb_stall" }, TLB_REFILL },
	{ "dcache", "-e dcache_read_miss", "waiting for data",
	  "Make the data smaller, or work on it in blocks that fit the cache.",
	  .metrics = { "dcache_read_stall", "dcache_write_stall" }, CACHE_REFILL },
	{ "icache", "-e icache_read_miss", "waiting for instructions",
	  "Make the hot code smaller: try -Os or -mthumb, and inline and unroll less.",
	  .metrics = { "icache_stall" }, CACHE_REFILL },
	{ "branch", "-e branch_mispredicted", "lost to mispredicted branches",
	  "Sort the data, or replace unpredictable branches with arithmetic or tables.",
	  .metrics = { "branch_stall" }, .is_estimate = true },
	{ "write_buffer", "-e wb_full", "waiting for writes to memory",
	  "Write less, write in address order, and reuse buffers that are in the cache.",
	  .metrics = { "wb_stall" } },
};
