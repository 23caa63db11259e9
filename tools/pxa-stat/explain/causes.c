// SPDX-License-Identifier: GPL-2.0
/* What can make a program slow on these chips, and what to do about it. */
#include "explain.h"

/*
 * The cycles to refill after a flush. These are Kirkwood's published figures, used for all chips.
 */
#define CACHE_REFILL	(512 * 21)	/* lines of a first-level cache, each from L2 */
#define TLB_REFILL	(64 * 144)	/* entries, each by a walk of the page table */

/* At perf's default rate, samples with stacks would soon fill the board's memory. */
#define CALL_GRAPH	"-F 1000 --call-graph dwarf"

#define UNNAMED_HELPERS	(BIT_ULL(STRIPPED_CODE) | BIT_ULL(UNREAD_CODE))

const struct cause causes[NR_CAUSES] = {
	{ "soft_float", CALL_GRAPH, "in software floating point",
	  WORKS(DOUBLE_FLOAT, SINGLE_FLOAT), UNNAMED_HELPERS, .is_estimate = true },
	{ "division", CALL_GRAPH, "in software division",
	  WORKS(DIVISION, LONG_DIVISION), UNNAMED_HELPERS, .is_estimate = true },
	{ "alignment", CALL_GRAPH, "in alignment traps",
	  BIT_ULL(ALIGNMENT), BIT_ULL(UNNAMED_KERNEL), "alignment_faults", .is_estimate = true },
	{ "page_fault", "-e page-faults " CALL_GRAPH, "handling page faults",
	  BIT_ULL(PAGE_FAULT), BIT_ULL(UNNAMED_KERNEL), "page_faults", .is_estimate = true },
	{ "context_switch", "-e context-switches " CALL_GRAPH, "lost to switches",
	  BIT_ULL(SWITCH), BIT_ULL(UNNAMED_KERNEL), "context_switches", .is_estimate = true },
	{ "kernel", "-e cycles:k " CALL_GRAPH, "running in the kernel",
	  WORKS(SYSTEM_CALL, UNNAMED_KERNEL), .is_estimate = true },
	{ "tlb", "-e tlb_miss", "waiting for address translation",
	  .advice = "Keep what is used together on the same 4 KiB pages, and avoid long strides.",
	  .metrics = { "tlb_stall" }, TLB_REFILL, .spares_helpers = true },
	{ "dcache", "-e dcache_read_miss", "waiting for data",
	  .advice = "Make the data smaller, or work on it in blocks that fit the cache.",
	  .metrics = { "dcache_read_stall", "dcache_write_stall" }, CACHE_REFILL,
	  .spares_helpers = true },
	{ "icache", "-e icache_read_miss", "waiting for instructions",
	  .advice = "Make the hot code smaller: try -Os or -mthumb, and inline and unroll less.",
	  .metrics = { "icache_stall" }, CACHE_REFILL },
	{ "branch", "-e branch_mispredicted", "lost to mispredicted branches",
	  .advice = "Sort the data, or replace unpredictable branches with arithmetic or tables.",
	  .metrics = { "branch_stall" }, .is_estimate = true },
	{ "write_buffer", "-e wb_full", "waiting for writes to memory",
	  .advice = "Write less, write in address order, and reuse buffers that are in the cache.",
	  .metrics = { "wb_stall" }, .spares_helpers = true },
};

const char *const advice_for_work[NR_WORKS] = {
	[DOUBLE_FLOAT] = "This chip has no FPU: use integers, or at least float (0.5f, not 0.5).",
	[SINGLE_FLOAT] = "This chip has no FPU: use integers, scaled to hold the fractions.",
	[DIVISION] = "This chip cannot divide: use a power of two, or a constant with -O2 -marm.",
	[LONG_DIVISION] = "64-bit division is slow whatever the divisor: use 32 bits, or shift.",
	[SYSTEM_CALL] = "Make fewer system calls: keep their results, and buffer small transfers.",
	[LARGE_TRANSFER] = "The blocks are big enough: move less data, or use mmap or sendfile.",
	[FORK_EXEC_EXIT] = "Start fewer processes and threads: give each one more of the work.",
	[SIGNAL] = "Each signal is a trip through the kernel: raise fewer signals.",
	[INTERRUPT] = "This is the kernel's own work for devices and timers: see /proc/interrupts.",
	[UNNAMED_KERNEL] = "Enter the kernel less often. Its names would show what it is doing.",
	[ALIGNMENT] = "Each unaligned load or store traps: align the data, or memcpy() it.",
	[PAGE_FAULT] = "Touch less new memory: reuse buffers and processes, or use MAP_POPULATE.",
	[SWITCH] = "Hand work over in larger batches, so that tasks wake each other less often.",
};

const char *advice_for_wait(const char *via)
{
	const struct {
		const char *const *calls;
		const char *advice;
	} waits[] = {
		{ PATTERNS("*nanosleep*"),
		  "It sleeps for a set time: shorten the sleep, or wait for the event itself." },
		{ PATTERNS("flock", "fcntl*", "futex*", "sem*"),
		  "It waits for a lock or a wake-up: see what holds that, and for how long." },
		{ PATTERNS("*sync*"),
		  "It waits for writes to reach the disk: sync less often, after more data." },
		{ PATTERNS("page_fault*"),
		  "It waits for pages from the disk or swap: read ahead, or use less memory." },
		{ PATTERNS("*poll*", "*select*", "accept*", "pause", "*sigsuspend",
			   "*sigtimedwait*"),
		  "It waits for work or an answer: if it is a server, measure it under load." },
		{ PATTERNS("*read*", "*write*", "recv*", "send*", "splice", "connect", "open*"),
		  "It waits for a disk, a pipe or a peer: speed that up, or overlap the waits." },
	};

	for (int i = 0; via && i < ARRAY_SIZE(waits); i++)
		if (name_matches(waits[i].calls, via))
			return waits[i].advice;
	return "Faster code will not shorten this wait: see to what it waits for.";
}
