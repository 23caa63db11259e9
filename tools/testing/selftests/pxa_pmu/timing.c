// SPDX-License-Identifier: GPL-2.0
/* The emulated board keeps real time, with the latencies that were measured on a Kirkwood. */
#include <sched.h>

#include "lib/chase.h"
#include "lib/test.h"

#define KIB		1024
#define MIB		(1024 * KIB)
#define DRAM_MHZ	400

static char *buffer;

static void compute(void)
{
	spin(5 * MS);
}

static void miss_the_caches(void)
{
	load_lines(buffer, 2 * MIB);
	store_lines(buffer, 2 * MIB);
}

static void mispredict(void)
{
	branch_on(1664525, MS);
}

static void fault_and_fork(void)
{
	free(new_buffer(4 * MIB));
	flush_caches();
}

static void (*const kinds_of_work[])(void) = {
	compute, miss_the_caches, mispredict, fault_and_fork,
};

/* Events a microsecond. The count is system-wide, so that no task switch pauses it. */
static double mhz_of(enum board_signal signal, void (*work)(void))
{
	int fd = open_signal(signal, SYSTEM);
	uint64_t events = count(fd), ns = now_ns();

	for (int i = 0; i < 3; i++)
		work();
	events = count(fd) - events;
	ns = now_ns() - ns;
	close(fd);
	return 1000.0 * events / ns;
}

TEST_F(emulated, the_clocks_follow_time_on_any_work)
{
	double mhz = strtod(getenv("PXA_BOARD_MHZ"), NULL) ?: chip == KIRKWOOD ? 1200 : 800;

	buffer = new_buffer(2 * MIB);
	for (int i = 0; i < ARRAY_SIZE(kinds_of_work); i++) {
		EXPECT_WITHIN(mhz_of(SIG_cpu_cycles, kinds_of_work[i]), mhz, 1);
		if (has_mc())
			EXPECT_WITHIN(mhz_of(SIG_mc_clock, kinds_of_work[i]), DRAM_MHZ, 1);
	}
}

/* From 7-cpu.com, for 1200 MHz: 21 for L2, 7 for the second TLB, 60 ns for DRAM, 120 for a walk. */
TEST_F(emulated, a_pointer_chase_shows_the_published_steps)
{
	double in_l1, cycle_ns = 1000.0 / core_mhz();

	if (has_quirk("no-l2"))
		SKIP(return, "the published figures are for a chip with L2");
	run_alone();
	in_l1 = chase_ns(8 * KIB);
	EXPECT_WITHIN(chase_ns(16 * KIB), in_l1, 15);
	EXPECT_WITHIN(chase_ns(32 * KIB) - in_l1, 21 * cycle_ns, 15);
	EXPECT_WITHIN(chase_ns(256 * KIB) - in_l1, 28 * cycle_ns, 15);
	EXPECT_WITHIN(chase_ns(8 * MIB) - in_l1, 28 * cycle_ns + 180, 15);
}

/* Linux makes four accesses for one reading, and each takes 8 clocks of a 26 MHz bus. */
TEST_F(emulated, reading_a_pxa_chip_s_clock_stalls)
{
	int access_ns = chip == KIRKWOOD ? 0 : 307;
	struct tally before, stalled;
	uint32_t readings;

	run_alone();
	now_ns();
	before = tally(SIG_hold_issue);
	readings = peek(control, CONTROL_CLOCK_READS);
	for (int i = 0; i < 10000; i++)
		now_ns();
	readings = peek(control, CONTROL_CLOCK_READS) - readings;
	stalled = tally_since(SIG_hold_issue, before);
	EXPECT_WITHIN(readings, 10000, 1);
	/* The rest of the system call has a few stalls of its own. */
	EXPECT_AT_LEAST(stalled.kernel / readings, cycles_in(access_ns * 4));
	EXPECT_AT_MOST(stalled.kernel / readings, cycles_in(access_ns * 4) + 150);
}

static void nothing(void)
{
}

static __attribute__((noinline)) void run_4_kib(void)
{
	asm volatile(".rept 1024; mov r0, r0; .endr");
}

static void use_4_kib_of_each(void)
{
	run_4_kib();
	load_lines(buffer, 4 * KIB);
}

/* In the quietest of several tries. */
static uint64_t misses_after(void (*between)(void), enum board_signal signal)
{
	uint64_t least = UINT64_MAX;

	for (int try = 0; try < 5; try++) {
		uint64_t misses;

		use_4_kib_of_each();
		between();
		misses = tally(signal).user;
		use_4_kib_of_each();
		misses = tally(signal).user - misses;
		least = misses < least ? misses : least;
	}
	return least;
}

static void yield(void)
{
	sched_yield();
}

/* The other process touches too little to push anything out. */
TEST_F(emulated, a_switch_between_processes_empties_l1_and_the_tlb)
{
	pid_t other;

	buffer = new_buffer(4 * KIB);
	run_alone();
	EXPECT_EQ(0, misses_after(yield, SIG_dcache_read_miss) / 16);
	other = must_fork();
	while (!other)
		sched_yield();
	EXPECT_GE(misses_after(yield, SIG_dcache_read_miss), 4 * KIB / LINE_BYTES);
	EXPECT_GE(misses_after(yield, SIG_icache_read_miss), 4 * KIB / LINE_BYTES);
	EXPECT_GE(misses_after(yield, SIG_dtlb_miss), 1);
	EXPECT_EQ(0, misses_after(nothing, SIG_icache_read_miss) / 16);
	EXPECT_EQ(0, misses_after(nothing, SIG_dtlb_miss));
	kill(other, SIGKILL);
	wait_for(other);
}

/* A fork and an exit run through some hundred pages of the kernel's code. */
TEST_F(emulated, a_section_takes_one_tlb_entry)
{
	uint64_t misses;

	run_alone();
	misses = tally(SIG_itlb_miss).kernel;
	for (int i = 0; i < 10; i++)
		flush_caches();
	misses = (tally(SIG_itlb_miss).kernel - misses) / 10;
	TH_LOG("%llu misses for each child", misses);
	EXPECT_GT(misses, 0);
	EXPECT_LT(misses, 100);
}

TEST_F(emulated, the_tallies_tell_user_from_kernel)
{
	int fd = open_signal(SIG_inst_retired, SYSTEM);
	uint64_t in_user = 2 * MS, all;
	struct tally before, seen;

	run_alone();
	before = tally(SIG_inst_retired);
	all = count(fd);
	spin(in_user);
	in_user += bare_system_calls(100000);
	all = count(fd) - all;
	seen = tally_since(SIG_inst_retired, before);
	EXPECT_WITHIN(seen.user, in_user, 0.1);
	EXPECT_WITHIN(seen.kernel, all - in_user, 0.1);
}

TEST_HARNESS_MAIN
