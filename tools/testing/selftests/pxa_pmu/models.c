// SPDX-License-Identifier: GPL-2.0
/* Workloads with known answers, through the driver and the emulated board's models. */
#include "lib/test.h"

#define KIB	1024
#define MIB	(1024 * KIB)
#define LINES	(1 << 17)

static char *buffer;
static size_t buffer_bytes;

static void use_buffer(size_t bytes)
{
	buffer = new_buffer(bytes);
	buffer_bytes = bytes;
}

static void loads(void)
{
	for (int lines = 0; lines < LINES; lines += buffer_bytes / LINE_BYTES)
		load_lines(buffer, buffer_bytes);
}

static void stores(void)
{
	for (int lines = 0; lines < LINES; lines += buffer_bytes / LINE_BYTES)
		store_lines(buffer, buffer_bytes);
}

static void steady_branches(void)
{
	branch_on(1, LINES);
}

static void random_branches(void)
{
	branch_on(1664525, LINES);
}

/* Return the events per 100 iterations of the work, in the quietest of three runs. */
static long percent(enum board_signal signal, void (*work)(void))
{
	int fd = open_signal(signal, SYSTEM);
	uint64_t least = UINT64_MAX;

	work();
	for (int try = 0; try < 3; try++) {
		uint64_t seen = count(fd);

		work();
		seen = count(fd) - seen;
		least = seen < least ? seen : least;
	}
	close(fd);
	return 100 * least / LINES;
}

#define EXPECT_NONE(signal, work)	EXPECT_LE(percent(signal, work), 4)
#define EXPECT_EACH(signal, work)	EXPECT_WITHIN(percent(signal, work), 100, 8)

TEST_F(emulated, a_walk_that_fits_l1)
{
	use_buffer(8 * KIB);
	EXPECT_EACH(SIG_dcache_read_hit, loads);
	EXPECT_NONE(SIG_dcache_read_miss, loads);
	EXPECT_NONE(SIG_dtlb_miss, loads);
	if (has_mc())
		EXPECT_NONE(SIG_mc_read_req, loads);
}

TEST_F(emulated, a_walk_that_fits_l2)
{
	if (!has_mc())
		SKIP(return, NO_MC);
	use_buffer(48 * KIB);
	EXPECT_EACH(SIG_dcache_read_miss, loads);
	EXPECT_NONE(SIG_l2c_read_miss, loads);
	EXPECT_EACH(has_quirk("no-l2") ? SIG_mc_read_req : SIG_l2c_read_hit, loads);
	EXPECT_NONE(has_quirk("no-l2") ? SIG_l2c_read_hit : SIG_mc_read_req, loads);
}

TEST_F(emulated, a_walk_that_fits_neither)
{
	if (!has_mc())
		SKIP(return, NO_MC);
	use_buffer(2 * MIB);
	EXPECT_EACH(SIG_dcache_read_miss, loads);
	EXPECT_EACH(SIG_mc_read_req, loads);
	EXPECT_NONE(SIG_l2c_read_hit, loads);
	EXPECT_WITHIN(percent(SIG_l2c_read_miss, loads), has_quirk("no-l2") ? 0 : 100, 8);
	EXPECT_WITHIN(percent(SIG_dcache_read_beat, loads), 400, 8);
	/* The cycles of L2, and the nanoseconds of a row that is open. */
	EXPECT_GT(percent(SIG_dcache_read_latency, loads),
		  100 * ((has_quirk("no-l2") ? 0 : 21) + cycles_in(32)));
}

static void one_load_a_page(void)
{
	for (int i = 0; i < LINES; i++)
		load_lines(buffer + (i * 4096) % (2 * MIB), LINE_BYTES);
}

TEST_F(emulated, more_pages_than_the_tlb_holds)
{
	use_buffer(2 * MIB);
	EXPECT_EACH(SIG_dtlb_miss, one_load_a_page);
	EXPECT_EACH(SIG_tlb_miss, one_load_a_page);
	EXPECT_NONE(SIG_itlb_miss, one_load_a_page);
}

static void long_code(void)
{
	for (int lines = 0; lines < LINES; lines += 64 * KIB / LINE_BYTES)
		run_64_kib();
}

TEST_F(emulated, more_code_than_the_cache_holds)
{
	EXPECT_EACH(SIG_icache_read_miss, long_code);
	EXPECT_NONE(SIG_icache_read_miss, steady_branches);
}

TEST_F(emulated, only_loads_and_only_stores)
{
	use_buffer(2 * MIB);
	EXPECT_EACH(SIG_data_read_access, loads);
	EXPECT_NONE(SIG_data_write_access, loads);
	EXPECT_EACH(SIG_data_write_access, stores);
	EXPECT_NONE(SIG_data_read_access, stores);
	if (!has_mc())
		return;
	EXPECT_NONE(SIG_mc_write_req, loads);
	/* The loads have left an eighth of that buffer in L2. */
	use_buffer(2 * MIB);
	EXPECT_EACH(SIG_mc_write_req, stores);
}

TEST_F(emulated, predictable_and_random_branches)
{
	EXPECT_WITHIN(percent(SIG_branch_retired, random_branches), 200, 2);
	EXPECT_NONE(SIG_branch_mispredicted, steady_branches);
	EXPECT_WITHIN(percent(SIG_branch_mispredicted, random_branches), 50, 8);
}

/* On a real board, other bus masters such as a display would add to the traffic. */
TEST_F(emulated, reading_64_mib)
{
	int commands, clock, idle, no_data;
	uint64_t busy;
	double scale;

	if (!has_mc())
		SKIP(return, NO_MC);
	scale = strtod(read_text(PMUS "pxa_mc/events/mc_read_bytes.scale"), NULL);
	use_buffer(64 * MIB);
	clock = open_signal(SIG_mc_clock, SYSTEM);
	idle = must_open(signal_attr(SIG_mc_idle), SYSTEM, clock);
	no_data = must_open(signal_attr(SIG_mc_busy_no_data), SYSTEM, clock);
	commands = must_open(signal_attr(SIG_mc_read_cmd), SYSTEM, clock);
	command(clock, PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP);
	loads();
	command(clock, PERF_EVENT_IOC_DISABLE, 0);

	EXPECT_WITHIN(count(commands) * scale, 64, 5);
	/* A burst of four takes two clocks. */
	busy = count(clock) - count(idle);
	EXPECT_LE(busy, count(clock));
	EXPECT_LE(2 * count(commands), busy);
	EXPECT_WITHIN(2 * count(commands) + count(no_data), busy, 2);
}

TEST_HARNESS_MAIN
