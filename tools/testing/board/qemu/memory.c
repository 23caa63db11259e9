// SPDX-License-Identifier: GPL-2.0
/*
 * The caches, which see every fetch, load and store. Their sizes and latencies are those measured
 * on a Kirkwood. L1 is virtually indexed and tagged. The model assumes that both levels are
 * write-back, and allocate a line only on a read.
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

/* A flag in an entry's data. In the L1 data cache, the other bits are the line's number in L2. */
#define DIRTY		BIT(31)

static struct entry icache[L1_BYTES / LINE_BYTES / WAYS][WAYS];
static struct entry dcache[L1_BYTES / LINE_BYTES / WAYS][WAYS];
static struct entry l2[L2_BYTES / LINE_BYTES / WAYS][WAYS];

/*
 * The lines of the last fetch. They are the most recently used of their sets, so fetching them
 * again changes nothing and can be skipped.
 */
static uint32_t fetched_first, fetched_last;

uint32_t last_external_latency;
bool caches_modelled;

/*
 * Return the number by which L2 and the DRAM know a line. Its page number is the physical one,
 * with the low bits of the virtual one appended. Those bits select the set and the bank, so no
 * count depends on which physical pages a program was given.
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

/* Kirkwood's L2 counters have separate events for data and for instructions. */
static void count_l2_read(enum side side, bool miss)
{
	signal_add(side == CODE ? SIG_l2c_inst_access : SIG_l2c_data_access, 1);
	signal_add(side == CODE ? SIG_l2c_inst_miss : SIG_l2c_data_miss, miss);
	if (side == DATA) {
		signal_add(SIG_l2c_data_read_access, 1);
		signal_add(SIG_l2c_data_read_miss, miss);
	}
}

/* read_line() and write_line() access L2 or the DRAM, and return the cycles that this takes. */
static unsigned int read_line(enum side side, uint32_t line)
{
	struct entry victim;
	unsigned int cycles;
	bool hit;

	if (options.no_l2)
		return dram_access(line * LINE_BYTES, false);
	hit = set_find(set_for(l2, line), line);
	count_l2_read(side, !hit);
	if (hit) {
		signal_add(SIG_l2c_read_hit, 1);
		return L2_CYCLES;
	}

	last_external_latency = dram_access(line * LINE_BYTES, false);
	signal_add(SIG_l2c_read_miss, 1);
	signal_add(SIG_l2c_bus_read, 1);
	signal_add(SIG_l2c_last_latency, 1);
	cycles = L2_CYCLES + last_external_latency;
	victim = set_insert(set_for(l2, line), line, 0);
	if (victim.data) {
		signal_add(SIG_l2c_dirty_eviction, 1);
		cycles += dram_access((victim.tag - 1) * LINE_BYTES, true);
	}
	return cycles;
}

static unsigned int write_line(uint32_t line)
{
	if (!options.no_l2) {
		struct entry *entry = set_find(set_for(l2, line), line);

		signal_add(entry ? SIG_l2c_write_hit : SIG_l2c_write_miss, 1);
		signal_add(SIG_l2c_write_access, 1);
		signal_add(SIG_l2c_data_access, 1);
		signal_add(SIG_l2c_data_miss, !entry);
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
	signal_add(SIG_icache_read_miss, 1);
	signal_add(SIG_icache_read_beat, LINE_BEATS);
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
	signal_add(SIG_dcache_write_beat, LINE_BEATS);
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

/*
 * The ways are kept in LRU order, so @way does not name a fixed entry as it does in hardware. That
 * is harmless, because Linux always goes through all the ways.
 */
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
	signal_add(access, 1);
	signal_add(SIG_dcache_access, 1);
	return line_at(DATA, address);
}

void HELPER(pxa168_load)(uint32_t address)
{
	uint32_t line = data_line(address, SIG_data_read_access), number = address / LINE_BYTES;
	struct entry victim;

	if (set_find(set_for(dcache, number), number)) {
		signal_add(SIG_dcache_read_hit, 1);
		return;
	}
	signal_add(SIG_dcache_read_miss, 1);
	if (is_device(line))
		return;

	victim = set_insert(set_for(dcache, number), number, line);
	clean(&victim);
	signal_add(SIG_dcache_read_beat, LINE_BEATS);
	wait_for_bus(SIG_dcache_read_latency, read_line(DATA, line));
}

/* Count a load while the cache models are off; see always_counts_loads in struct soc. */
void HELPER(pxa168_bare_load)(void)
{
	signal_add(SIG_data_read_access, 1);
}

void HELPER(pxa168_store)(uint32_t address)
{
	static uint32_t buffered_line;
	uint32_t line = data_line(address, SIG_data_write_access), number = address / LINE_BYTES;
	struct entry *entry = set_find(set_for(dcache, number), number);
	unsigned int cycles;

	if (entry) {
		entry->data |= DIRTY;
		signal_add(SIG_dcache_write_hit, 1);
		return;
	}
	signal_add(SIG_dcache_write_miss, 1);

	/* The write buffer holds one line and merges the stores to it. */
	if (is_device(line) || line == buffered_line)
		return;
	buffered_line = line;
	cycles = write_line(line);
	signal_add(SIG_wb_write_beat, LINE_BEATS);
	signal_add(SIG_wb_full, cycles);
	wait_for_bus(SIG_wb_write_latency, cycles);
}
