// SPDX-License-Identifier: GPL-2.0
/*
 * The caches, fed by every fetch, load and store, with the sizes and latencies measured on a
 * Kirkwood. L1 goes by virtual address. That both levels are write-back, and allocate on
 * reads only, is an assumption.
 */
#include "pxa168.h"

#include "cache.h"
#include "exec/helper-proto.h"
#include "tlb.h"

#define L1_BYTES	(16 * KiB)
#define L2_BYTES	(256 * KiB)
#define L2_CYCLES	21
#define COLOURS		(L2_BYTES / WAYS / PAGE_BYTES)
#define LINE_BEATS	4

/* In an entry's data. That of the data cache also holds the line's number in L2. */
#define DIRTY		BIT(31)

static struct entry icache[L1_BYTES / LINE_BYTES / WAYS][WAYS];
static struct entry dcache[L1_BYTES / LINE_BYTES / WAYS][WAYS];
static struct entry l2[L2_BYTES / LINE_BYTES / WAYS][WAYS];

/* These lines are the newest of their sets, so fetching them again changes nothing. */
static uint32_t fetched_first, fetched_last;

uint32_t last_external_latency;
bool caches_modelled;

/*
 * Below L1, a page's number is the physical one with the virtual one's low bits after it.
 * Those pick the sets and banks, so no count depends on which pages a program was given.
 */
static inline uint32_t line_at(enum side side, uint32_t address)
{
	uint32_t page = tlb_translate(side, address) * COLOURS + address / PAGE_BYTES % COLOURS;

	return page * (PAGE_BYTES / LINE_BYTES) + address % PAGE_BYTES / LINE_BYTES;
}

static bool is_device(uint32_t line)
{
	return line >= RAM_SIZE / LINE_BYTES * COLOURS;
}

/* Kirkwood's L2 tells data from instructions. */
static void tally_l2_read(enum side side, bool miss)
{
	tally(side == CODE ? SIG_l2c_inst_access : SIG_l2c_data_access, 1);
	tally(side == CODE ? SIG_l2c_inst_miss : SIG_l2c_data_miss, miss);
	if (side == DATA) {
		tally(SIG_l2c_data_read_access, 1);
		tally(SIG_l2c_data_read_miss, miss);
	}
}

/* The next two return the cycles that the level below L1 takes. */
static unsigned int read_line(enum side side, uint32_t line)
{
	struct entry victim;
	unsigned int cycles;
	bool hit;

	if (options.no_l2)
		return dram_access(line * LINE_BYTES, false);
	hit = set_find(set_for(l2, line), line);
	tally_l2_read(side, !hit);
	if (hit) {
		tally(SIG_l2c_read_hit, 1);
		return L2_CYCLES;
	}

	last_external_latency = dram_access(line * LINE_BYTES, false);
	tally(SIG_l2c_read_miss, 1);
	tally(SIG_l2c_bus_read, 1);
	tally(SIG_l2c_last_latency, 1);
	cycles = L2_CYCLES + last_external_latency;
	victim = set_insert(set_for(l2, line), line, 0);
	if (victim.data) {
		tally(SIG_l2c_dirty_eviction, 1);
		cycles += dram_access((victim.tag - 1) * LINE_BYTES, true);
	}
	return cycles;
}

static unsigned int write_line(uint32_t line)
{
	if (!options.no_l2) {
		struct entry *entry = set_find(set_for(l2, line), line);

		tally(entry ? SIG_l2c_write_hit : SIG_l2c_write_miss, 1);
		tally(SIG_l2c_write_access, 1);
		tally(SIG_l2c_data_access, 1);
		tally(SIG_l2c_data_miss, !entry);
		if (entry) {
			entry->data = DIRTY;
			return L2_CYCLES;
		}
	}
	return dram_access(line * LINE_BYTES, true);
}

static void fetch_line(uint32_t number)
{
	uint32_t line = line_at(CODE, number * LINE_BYTES);

	if (set_find(set_for(icache, number), number))
		return;
	set_insert(set_for(icache, number), number, 0);
	tally(SIG_icache_read_miss, 1);
	tally(SIG_icache_read_beat, LINE_BEATS);
	wait_for_bus(SIG_icache_read_latency, read_line(CODE, line));
}

void HELPER(pxa168_fetch)(uint32_t first, uint32_t last)
{
	first /= LINE_BYTES;
	last /= LINE_BYTES;
	if (first >= fetched_first && last <= fetched_last)
		return;

	fetched_first = first;
	fetched_last = last;
	for (uint32_t number = first; number <= last; number++)
		fetch_line(number);
}

void forget_last_fetch(void)
{
	fetched_first = UINT32_MAX;
}

void icache_invalidate(uint32_t address)
{
	set_remove(set_for(icache, address / LINE_BYTES), address / LINE_BYTES);
	forget_last_fetch();
}

void icache_invalidate_all(void)
{
	memset(icache, 0, sizeof(icache));
	forget_last_fetch();
}

static void clean(struct entry *entry)
{
	if (!(entry->data & DIRTY))
		return;
	entry->data &= ~DIRTY;
	tally(SIG_dcache_write_beat, LINE_BEATS);
	wait_for_bus(SIG_dcache_write_latency, write_line(entry->data));
}

void dcache_maintain(uint32_t address, unsigned int actions)
{
	uint32_t number = address / LINE_BYTES;
	struct entry *entry = set_find(set_for(dcache, number), number);

	if (entry && (actions & CLEAN))
		clean(entry);
	if (entry && (actions & INVALIDATE))
		set_remove(entry, number);
}

/* The ways are in order of use, which serves since Linux goes through them all. */
void dcache_maintain_way(uint32_t address, int way, unsigned int actions)
{
	struct entry *entry = &set_for(dcache, address / LINE_BYTES)[way];

	if (actions & CLEAN)
		clean(entry);
	if (actions & INVALIDATE)
		*entry = (struct entry){};
}

void dcache_maintain_all(unsigned int actions)
{
	for (int set = 0; set < ARRAY_SIZE(dcache); set++)
		for (int way = 0; way < WAYS; way++)
			dcache_maintain_way(set * LINE_BYTES, way, actions);
}

static inline uint32_t data_line(uint32_t address, enum board_signal access)
{
	tally(access, 1);
	tally(SIG_dcache_access, 1);
	return line_at(DATA, address);
}

void HELPER(pxa168_load)(uint32_t address)
{
	uint32_t line = data_line(address, SIG_data_read_access), number = address / LINE_BYTES;
	struct entry victim;

	if (set_find(set_for(dcache, number), number)) {
		tally(SIG_dcache_read_hit, 1);
		return;
	}
	tally(SIG_dcache_read_miss, 1);
	if (is_device(line))
		return;

	victim = set_insert(set_for(dcache, number), number, line);
	clean(&victim);
	tally(SIG_dcache_read_beat, LINE_BEATS);
	wait_for_bus(SIG_dcache_read_latency, read_line(DATA, line));
}

void HELPER(pxa168_bare_load)(void)
{
	tally(SIG_data_read_access, 1);
}

void HELPER(pxa168_store)(uint32_t address)
{
	static uint32_t buffered_line;
	uint32_t line = data_line(address, SIG_data_write_access), number = address / LINE_BYTES;
	struct entry *entry = set_find(set_for(dcache, number), number);
	unsigned int cycles;

	if (entry) {
		entry->data |= DIRTY;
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
