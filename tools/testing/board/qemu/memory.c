// SPDX-License-Identifier: GPL-2.0
/*
 * TLBs and caches, fed by every fetch, load and store. Sizes and timings are
 * assumptions. Both cache levels are write-back and allocate on reads only.
 */
#include "pxa168.h"

#include "cache.h"
#include "exec/helper-proto.h"

#define PAGE_BYTES	4096
#define L1_BYTES	(32 * KiB)
#define L2_BYTES	(128 * KiB)
#define TLB_ENTRIES	64
#define COLOURS		(L2_BYTES / WAYS / PAGE_BYTES)

#define LINE_BEATS	4
#define WALK_BEATS	2
#define WALK_CYCLES	20
#define L2_CYCLES	8

static struct set itlb[TLB_ENTRIES / WAYS], dtlb[TLB_ENTRIES / WAYS];
static struct set icache[L1_BYTES / LINE_BYTES / WAYS], dcache[L1_BYTES / LINE_BYTES / WAYS];
static struct set l2[L2_BYTES / LINE_BYTES / WAYS];

uint32_t last_external_latency;
bool caches_modelled;

static void wait_for_bus(enum board_signal latency, unsigned int cycles)
{
	tally(latency, cycles);
	tally(SIG_biu_busy, cycles);
	stall(cycles);
}

/*
 * A frame is the physical page's number with the virtual page's low bits after it.
 * Those pick the sets and banks, so no count depends on which pages a program was given.
 */
static uint32_t walk(struct set *set, uint32_t page, enum board_signal miss)
{
	uint32_t physical = cpu_get_phys_page_debug(first_cpu, page * PAGE_BYTES);
	uint32_t frame = physical / PAGE_BYTES * COLOURS + page % COLOURS;

	set_insert(set, page, frame);
	tally(miss, 1);
	tally(SIG_tlb_miss, 1);
	tally(SIG_mmu_read_beat, WALK_BEATS);
	wait_for_bus(SIG_mmu_read_latency, WALK_CYCLES);
	return frame;
}

static inline uint32_t line_at(struct set *set, uint32_t address, enum board_signal miss)
{
	struct entry *entry = set_find(set, address / PAGE_BYTES);
	uint32_t frame = entry ? entry->data : walk(set, address / PAGE_BYTES, miss);

	return frame * (PAGE_BYTES / LINE_BYTES) + address % PAGE_BYTES / LINE_BYTES;
}

static bool is_device(uint32_t line)
{
	return line >= RAM_SIZE / LINE_BYTES * COLOURS;
}

/* The next two return the cycles that the level below L1 takes. */
static unsigned int read_line(uint32_t line)
{
	struct entry victim;
	unsigned int cycles;

	if (options.no_l2)
		return dram_access(line * LINE_BYTES, false);
	if (set_find(set_for(l2, line), line)) {
		tally(SIG_l2c_read_hit, 1);
		return L2_CYCLES;
	}

	last_external_latency = dram_access(line * LINE_BYTES, false);
	tally(SIG_l2c_read_miss, 1);
	tally(SIG_l2c_bus_read, 1);
	tally(SIG_l2c_last_latency, 1);
	cycles = L2_CYCLES + last_external_latency;
	victim = set_insert(set_for(l2, line), line, false);
	if (victim.data)
		cycles += dram_access((victim.tag - 1) * LINE_BYTES, true);
	return cycles;
}

static unsigned int write_line(uint32_t line)
{
	if (!options.no_l2) {
		struct entry *entry = set_find(set_for(l2, line), line);

		tally(entry ? SIG_l2c_write_hit : SIG_l2c_write_miss, 1);
		if (entry) {
			entry->data = true;
			return L2_CYCLES;
		}
	}
	return dram_access(line * LINE_BYTES, true);
}

static void fetch_line(uint32_t address)
{
	uint32_t line = line_at(set_for(itlb, address / PAGE_BYTES), address, SIG_itlb_miss);

	if (set_find(set_for(icache, line), line))
		return;
	set_insert(set_for(icache, line), line, false);
	tally(SIG_icache_read_miss, 1);
	tally(SIG_icache_read_beat, LINE_BEATS);
	wait_for_bus(SIG_icache_read_latency, read_line(line));
}

void HELPER(pxa168_fetch)(CPUARMState *env, uint32_t first, uint32_t last)
{
	static uint32_t fetched_first, fetched_last;
	static uint64_t page_table;

	first /= LINE_BYTES;
	last /= LINE_BYTES;
	if (unlikely(page_table != env->cp15.ttbr0_ns)) {
		/* ARMv5 has no address-space IDs. */
		page_table = env->cp15.ttbr0_ns;
		memset(itlb, 0, sizeof(itlb));
		memset(dtlb, 0, sizeof(dtlb));
	} else if (first >= fetched_first && last <= fetched_last) {
		/* These lines are the newest of their sets already. */
		return;
	}

	fetched_first = first;
	fetched_last = last;
	for (uint32_t line = first; line <= last; line++)
		fetch_line(line * LINE_BYTES);
}

static inline uint32_t data_line(uint32_t address, enum board_signal access)
{
	tally(access, 1);
	tally(SIG_dcache_access, 1);
	return line_at(set_for(dtlb, address / PAGE_BYTES), address, SIG_dtlb_miss);
}

void HELPER(pxa168_load)(uint32_t address)
{
	uint32_t line = data_line(address, SIG_data_read_access);
	struct entry victim;

	if (set_find(set_for(dcache, line), line)) {
		tally(SIG_dcache_read_hit, 1);
		return;
	}
	tally(SIG_dcache_read_miss, 1);
	if (is_device(line))
		return;

	victim = set_insert(set_for(dcache, line), line, false);
	if (victim.data) {
		tally(SIG_dcache_write_beat, LINE_BEATS);
		wait_for_bus(SIG_dcache_write_latency, write_line(victim.tag - 1));
	}
	tally(SIG_dcache_read_beat, LINE_BEATS);
	wait_for_bus(SIG_dcache_read_latency, read_line(line));
}

void HELPER(pxa168_bare_load)(void)
{
	tally(SIG_data_read_access, 1);
}

void HELPER(pxa168_store)(uint32_t address)
{
	static uint32_t buffered_line;
	uint32_t line = data_line(address, SIG_data_write_access);
	struct entry *entry = set_find(set_for(dcache, line), line);
	unsigned int cycles;

	if (entry) {
		entry->data = true;
		tally(SIG_dcache_write_hit, 1);
		return;
	}
	tally(SIG_dcache_write_miss, 1);

	/* The write buffer holds one line and merges the stores to it. */
	if (is_device(line) || line == buffered_line)
		return;
	buffered_line = line;
	cycles = write_line(line);
	tally(SIG_wb_write_beat, LINE_BEATS);
	tally(SIG_wb_full, cycles);
	wait_for_bus(SIG_wb_write_latency, cycles);
}
