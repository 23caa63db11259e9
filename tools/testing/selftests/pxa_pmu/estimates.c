// SPDX-License-Identifier: GPL-2.0
/* estimate_modes. Each workload returns its user instructions, known from how it is built. */
#include <sys/mman.h>

#include "lib/test.h"

#define PAGES		256

static uint64_t events_wanted = 100 * MS;

FIXTURE(estimated) {};

FIXTURE_SETUP(estimated)
{
	write_number(ESTIMATE_MODES, 1);
}

FIXTURE_TEARDOWN(estimated)
{
	write_number(ESTIMATE_MODES, 0);
}

static uint64_t compute(void)
{
	spin(MS);
	return MS;
}

static uint64_t bare_calls(void)
{
	return bare_system_calls(1000);
}

static uint64_t page_faults(void)
{
	char *pages = mmap(NULL, PAGES * 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	for (int i = 0; i < PAGES; i++) {
		store_lines(pages + i * 4096, LINE_BYTES);
		spin(1000);
	}
	munmap(pages, PAGES * 4096);
	return PAGES * 1010;
}

/* Phases of very unequal length, and a sleep. */
static uint64_t uneven(void)
{
	uint32_t length = SPIN_LENGTH << rand() % 14;
	uint64_t calls = bare_system_calls(1 + rand() % 500);

	spin(length);
	usleep(100);
	return length + calls;
}

static uint64_t brief_processes(void)
{
	pid_t child = must_fork();

	if (!child) {
		spin(MS);
		_exit(0);
	}
	wait_for(child);
	return MS;
}

static uint64_t tight_loop(void)
{
	uint64_t calls = 0;

	for (int i = 0; i < 100; i++) {
		spin(6000);
		calls += bare_system_calls(20);
	}
	return 100 * 6010 + calls;
}

static int open_inherited(struct perf_event_attr attr)
{
	attr.inherit = 1;
	return must_open(attr, SELF, ALONE);
}

/* The truth is from a run with a plain count alone. */
static void check(struct __test_metadata *_metadata, enum board_signal signal,
		  uint64_t (*work)(void), double points)
{
	struct perf_event_attr attr = signal_attr(signal);
	int all, rounds = 0, u, k;
	uint64_t in_user = 0, plain;

	if (signal != SIG_cpu_cycles && !samples_by_interrupt())
		SKIP(return, NO_INTERRUPT);
	all = open_inherited(attr);
	srand(168);
	for (; count(all) < events_wanted; rounds++)
		in_user += work();
	plain = count(all);
	close(all);

	u = open_inherited(user(attr));
	k = open_inherited(kernel(attr));
	srand(168);
	while (rounds--)
		work();
	EXPECT_SHARE(100.0 * count(u) / (count(u) + count(k)), 100.0 * in_user / plain, points);
	/* Each look of the timer's adds cycles of its own, and they are many on a debug kernel. */
	EXPECT_WITHIN(count(u) + count(k), plain, is_flavour("debug") ? 20 : 3);
	close(u);
	close(k);
}

TEST_F(estimated, compute)
{
	check(_metadata, SIG_inst_retired, compute, 3);
	check(_metadata, SIG_cpu_cycles, compute, 3);
}

TEST_F(estimated, page_faults)
{
	events_wanted *= 3;
	/* A look that falls due on a fault's way out is put off into user mode: a point more. */
	check(_metadata, SIG_inst_retired, page_faults, 4);
}

TEST_F(estimated, a_bare_loop_of_system_calls)
{
	check(_metadata, SIG_inst_retired, bare_calls, 3);
}

TEST_F(estimated, uneven_work)
{
	check(_metadata, SIG_inst_retired, uneven, 3);
}

TEST_F(estimated, brief_processes)
{
	check(_metadata, SIG_inst_retired, brief_processes, 3);
}

/* Long phases, so that the timer's few looks tell too. */
static uint64_t long_phases(void)
{
	spin(10 * MS);
	return 10 * MS + bare_system_calls(60000);
}

TEST_F(estimated, cycles_with_or_without_the_interrupt)
{
	check(_metadata, SIG_cpu_cycles, long_phases, 3);
}

TEST_F(estimated, a_tight_loop)
{
	/* Every look is a toss of a coin here, so the noise is a point in 2,000 looks. */
	events_wanted *= 2;
	check(_metadata, SIG_inst_retired, tight_loop, 3);
}

/*
 * Pulses in user mode, which lie on a grid: a period that is a multiple of the grid's
 * would take every look at one spot of the loop. Here the looks must hit them all.
 */
TEST_F(estimated, looks_keep_step_with_no_loop)
{
	int hits[8] = {}, looks = 0;
	uint32_t accesses;

	if (!control || !samples_by_interrupt())
		SKIP(return, NO_BOARD ", with the overflow interrupt");
	must_open(user(signal_attr(QUIET_SIGNAL)), SELF, ALONE);
	for (int step = 0; step < 120000; step++) {
		accesses = peek(control, CONTROL_CP15_ACCESSES);
		pulse(QUIET_SIGNAL, 512);
		spin(SPIN_LENGTH);
		if (step >= 8000 && accesses != peek(control, CONTROL_CP15_ACCESSES)) {
			hits[step % ARRAY_SIZE(hits)]++;
			looks++;
		}
	}
	/* With so many, chance moves a spot's part by 9%. */
	EXPECT_GT(looks, 900);
	for (int i = 0; i < ARRAY_SIZE(hits); i++)
		EXPECT_WITHIN(hits[i], looks / 8.0, 50);
}

/* As the first example of perf_event_open() in any book does it. */
TEST_F(estimated, a_short_region)
{
	struct perf_event_attr attr = user(attr_of(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS));
	uint64_t total = 0;
	int fd;

	if (!samples_by_interrupt())
		SKIP(return, NO_INTERRUPT);
	attr.disabled = 1;
	attr.exclude_hv = 1;
	attr.exclude_idle = 1;
	fd = must_open(attr, SELF, ALONE);
	for (int i = 0; i < 5; i++) {
		command(fd, PERF_EVENT_IOC_RESET, 0);
		command(fd, PERF_EVENT_IOC_ENABLE, 0);
		spin(200000);
		command(fd, PERF_EVENT_IOC_DISABLE, 0);
		/* Later, a look that falls in the ioctl can take 64,000 from the region. */
		EXPECT_WITHIN(count(fd), 200000, i < 2 ? 20 : 35);
		total += count(fd);
	}
	EXPECT_WITHIN(total, 5 * 200000, 10);
}

TEST_F(estimated, what_cannot_be_estimated_stays_refused)
{
	if (first_row(GAUGE))
		EXPECT_EQ(EOPNOTSUPP, open_error(user(signal_attr(GAUGE)), SELF, ALONE));
	EXPECT_EQ(samples_by_interrupt() ? 0 : EOPNOTSUPP,
		  open_error(user(signal_attr(SIG_inst_retired)), SELF, ALONE));
}

TEST_F(estimated, the_parameter_is_read_at_open)
{
	int fd = open_inherited(user(signal_attr(SIG_cpu_cycles)));

	write_number(ESTIMATE_MODES, 0);
	for (int i = 0; i < 20; i++)
		brief_processes();
	EXPECT_WITHIN(count(fd), 20 * MS, 50);
}

TEST_HARNESS_MAIN
