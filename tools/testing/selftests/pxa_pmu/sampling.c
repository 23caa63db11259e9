// SPDX-License-Identifier: GPL-2.0
/* Samples account for the count, and land where the events happened. */
#include <sched.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "lib/profile.h"
#include "lib/test.h"

#define SIGNAL	SIG_dcache_read_miss

TEST_F(pulsed, every_event_on_every_counter)
{
	for (const struct row *row = core_rows; row < core_rows + nr_core_rows; row++) {
		bool silent = row->code == DISPUTED_CODE && has_quirk("pmn3-write-40001");

		for (int n = 0; n < 4 && row->signal != GAUGE; n++) {
			struct perf_event_attr attr = by_period(row->signal, 100);
			struct sampler sampler;

			if (!(row->counters & 1 << n))
				continue;
			attr.config = exact_attr(row, n).config;
			sampler = open_sampler(attr, SELF);
			for (int i = 0; i < 6; i++)
				pulse(row->signal, 50);
			EXPECT_EQ(silent ? 0 : 3, finish(&sampler).samples)
				TH_LOG("%s on PMN%d", row->name, n);
			close_sampler(&sampler);
		}
	}
}

TEST_F(pulsed, n_pulses_give_n_over_p_samples)
{
	static const uint32_t periods[] = { 1, 2, 7, 1000, 0x80000000, UINT32_MAX };

	srand(168);
	for (int i = 0; i < ARRAY_SIZE(periods); i++) {
		struct sampler sampler = open_sampler(by_period(SIGNAL, periods[i]), SELF);
		uint64_t total = 200ULL * periods[i];

		for (uint64_t left = total, n; left; left -= n) {
			n = 1 + (2ULL * rand()) % periods[i];
			n = n < left ? n : left;
			pulse(SIGNAL, n);
			if (rand() % 4 == 0)
				usleep(1000);
		}
		EXPECT_EQ(200, finish(&sampler).samples)
			TH_LOG("period %u", periods[i]);
		EXPECT_EQ(total, count(sampler.fd));
		close_sampler(&sampler);
	}
}

TEST_F(pulsed, a_period_beyond_32_bits)
{
	struct sampler sampler = open_sampler(by_period(SIGNAL, 5ULL << 31), SELF);

	for (int i = 0; i < 14; i++)
		pulse(SIGNAL, 1U << 31);
	EXPECT_EQ(2, finish(&sampler).samples);
}

TEST_F(pulsed, a_moved_event_keeps_its_period)
{
	struct sampler sampler = open_sampler(by_period(SIGNAL, 100), SYSTEM);

	pulse(SIGNAL, 40);
	open_signal(SIG_inst_retired, SELF);
	pulse(SIGNAL, 40);
	open_signal(SIG_branch_retired, SELF);
	pulse(SIGNAL, 19);
	EXPECT_EQ(0, drain(&sampler).samples);
	pulse(SIGNAL, 1);
	EXPECT_EQ(1, drain(&sampler).samples);
	EXPECT_EQ(100, count(sampler.fd));
}

/* The interrupt comes after a million periods, and writes with interrupts off. */
TEST_F(pulsed, one_interrupt_writes_one_sample)
{
	for (int weighted = 0; weighted <= 1; weighted++) {
		struct perf_event_attr attr = by_period(SIGNAL, 3);
		struct sampler sampler;
		struct totals totals;

		attr.sample_type |= weighted ? PERF_SAMPLE_PERIOD : 0;
		sampler = open_sampler(attr, SELF);
		pulse(SIGNAL, 3 * MS + 2);
		totals = finish(&sampler);
		EXPECT_EQ(1, totals.samples);
		EXPECT_EQ(3 * MS, totals.weight + 3 * lost_samples(&sampler));
		EXPECT_EQ(weighted, !lost_samples(&sampler));
		close_sampler(&sampler);
	}
}

/* Now and then it comes while the other's sample is overdue. */
TEST(the_longest_period_starves_nobody)
{
	struct sampler modest = open_sampler(by_period(SIG_cpu_cycles, 50000), SYSTEM);
	/* A slow CPU's samples are further apart, so it takes longer to tell them from none. */
	uint64_t open_ns = is_slow_cpu() ? 3 * MS : MS;

	for (int i = 0; i < 300; i++) {
		int fd = must_open(by_period(SIG_cpu_cycles, INT64_MAX), SELF, ALONE);

		spin(cycles_in(i % 30 * 1000 + open_ns));
		close(fd);
	}
	EXPECT_AT_MOST(take_profile(&modest).longest_gap_ns,
		       is_flavour("debug") ? 10 * MS : open_ns);
}

/* The kernel refuses a mapping beyond the last user address with ENOMEM. */
static uintptr_t end_of_user_addresses(void)
{
	uintptr_t page = (uintptr_t)__builtin_frame_address(0) & -4096;

	while (mmap((void *)page, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS |
		    MAP_FIXED_NOREPLACE, -1, 0) != MAP_FAILED || errno == EEXIST)
		page += 4096;
	return page;
}

/* The last user address cuts the stack's copy short, to a length that is not a multiple of 8. */
TEST(a_stack_at_the_last_address_leaves_records_aligned)
{
	struct perf_event_attr attr = by_period(SIG_cpu_cycles, MS);
	uint32_t loops = 10 * MS;
	struct sampler sampler;
	struct sample sample;
	int samples = 0;

	attr.sample_type |= PERF_SAMPLE_STACK_USER;
	attr.sample_stack_user = 1024;
	sampler = open_sampler(attr, SELF);
	asm volatile("mov r0, sp; mov sp, %1; 1: subs %0, %0, #1; bne 1b; mov sp, r0"
		     : "+r" (loops) : "r" (end_of_user_addresses() - 20) : "r0", "cc");
	command(sampler.fd, PERF_EVENT_IOC_DISABLE, 0);
	for (; next_sample(&sampler, &sample); samples++)
		ASSERT_EQ(0, sampler.tail % 8);
	EXPECT_GT(samples, 10);
}

#define MARK_OF(pid)	(0x5ec00000 | (pid))

static __attribute__((noipa)) void yield_with_a_mark(int times)
{
	uint32_t mark = MARK_OF(getpid());

	asm volatile("" : : "r" (&mark) : "memory");
	while (times--)
		sched_yield();
	asm volatile("" : : "r" (&mark) : "memory");
}

static bool buffer_has(struct sampler *sampler, uint32_t word)
{
	return memmem((char *)sampler->page + 4096, sampler->page->data_head, &word, sizeof(word));
}

/* Both processes keep their marks at one address. Many samples fall in the switch between them. */
TEST(a_stack_is_never_another_process_s)
{
	struct perf_event_attr attr = by_period(SIG_cpu_cycles, 100003);
	struct sampler sampler = {};
	pid_t other;

	attr.sample_type |= PERF_SAMPLE_STACK_USER;
	attr.sample_stack_user = 128;
	run_alone();
	other = must_fork();
	if (other)
		sampler = open_sampler(attr, SELF);
	yield_with_a_mark(other ? 2000 : -1);
	kill(other, SIGKILL);
	wait_for(other);
	finish(&sampler);
	EXPECT_TRUE(buffer_has(&sampler, MARK_OF(getpid())));
	EXPECT_FALSE(buffer_has(&sampler, MARK_OF(other)));
}

/*
 * A timer also weighs the time for which the counters pause, in a task switch or when multiplexed
 * events change places.
 */
#define SHORT_SLICES_PERCENT	10
#define ONLY_SWITCHES_PERCENT	50

static void expect_weight(struct __test_metadata *_metadata, struct sampler *sampler,
			  int timer_percent)
{
	double percent = samples_by_interrupt() ? 1 : timer_percent;
	struct totals totals = finish(sampler);

	EXPECT_AT_LEAST(totals.samples, 51);
	/* Interrupts can be off for several periods. On average, the last one is half done. */
	totals.weight += lost_samples(sampler) * sampler->period + sampler->period / 2;
	EXPECT_WITHIN(totals.weight, count(sampler->fd), percent + 100.0 / totals.samples);
}

static void expect_accounted(struct __test_metadata *_metadata, struct sampler *sampler)
{
	expect_weight(_metadata, sampler, 5);
}

/* The rate is low enough that a debug kernel is not throttled. */
TEST(four_at_once)
{
	struct perf_event_attr weighted = by_period(SIG_cpu_cycles, 700000);
	struct sampler samplers[4];

	weighted.sample_type |= PERF_SAMPLE_PERIOD;
	samplers[0] = open_sampler(weighted, SYSTEM);
	samplers[1] = open_sampler(by_period(or_cycles(SIG_inst_retired), 800000), SELF);
	samplers[2] = open_sampler(samples_by_interrupt() ? by_period(SIG_branch_retired, 15000) :
				   by_period(SIG_cpu_cycles, 3 * MS), SELF);
	samplers[3] = open_sampler(by_frequency(SIG_cpu_cycles, 1000), SELF);
	spin(400 * MS);
	prctl(PR_TASK_PERF_EVENTS_DISABLE);
	for (int i = 0; i < 4; i++)
		expect_accounted(_metadata, &samplers[i]);
}

TEST(multiplexed)
{
	struct perf_event_attr attrs[] = {
		by_period(SIG_cpu_cycles, 100000), by_frequency(SIG_cpu_cycles, 4000),
	};
	struct sampler fixed, paced;

	attrs[0].config = cycles_on(0).config;
	attrs[1].config = cycles_on(1).config;
	fixed = open_sampler(attrs[0], SELF);
	paced = open_sampler(attrs[1], SELF);
	open_signal(SIG_inst_retired, SELF);
	open_signal(SIG_branch_retired, SELF);
	spin(300 * MS);
	EXPECT_LT(count(fixed.fd), 280 * MS);
	expect_weight(_metadata, &fixed, SHORT_SLICES_PERCENT);
	expect_weight(_metadata, &paced, SHORT_SLICES_PERCENT);
}

static pid_t start_yielding_child(void)
{
	pid_t child = must_fork();

	while (!child)
		sched_yield();
	return child;
}

/* The switches take longer than the work between them. */
TEST(switched_all_the_time)
{
	pid_t child = start_yielding_child();
	struct sampler sampler = open_sampler(by_period(SIG_cpu_cycles, 300000), SELF);

	for (int loops = samples_by_interrupt() ? 3000 : 60000; loops; loops--) {
		spin(10000);
		sched_yield();
	}
	kill(child, SIGKILL);
	expect_weight(_metadata, &sampler, ONLY_SWITCHES_PERCENT);
	wait_for(child);
}

/* Each time that the event runs is shorter than its period. */
static void expect_short_slices_accounted(struct __test_metadata *_metadata)
{
	int loops = samples_by_interrupt() ? 2000 : 8000, period = 300000;
	pid_t child = start_yielding_child();
	struct sampler fixed, paced;

	fixed = open_sampler(by_period(or_cycles(SIG_inst_retired), period), SELF);
	paced = open_sampler(by_frequency(SIG_cpu_cycles, cycles_in(1000 * MS) / period), SELF);
	while (loops--) {
		spin(150000);
		usleep(50);
	}
	kill(child, SIGKILL);
	expect_weight(_metadata, &fixed, SHORT_SLICES_PERCENT);
	expect_weight(_metadata, &paced, SHORT_SLICES_PERCENT);
	wait_for(child);
}

TEST(switched_in_and_out)
{
	expect_short_slices_accounted(_metadata);
}

/* With this much slack, the sampling timer's interrupt is also what ends each sleep. */
TEST(in_step_with_the_timer)
{
	ASSERT_EQ(0, prctl(PR_SET_TIMERSLACK, MS));
	expect_short_slices_accounted(_metadata);
}

/* Each sleep lets the driver reconsider an interval whose sample is yet to come. */
static void expect_slow_events_accounted(struct __test_metadata *_metadata, int hz, int pulses,
					 int steps)
{
	struct sampler sampler = open_sampler(by_frequency(SIGNAL, hz), SELF);

	while (steps--) {
		spin(cycles_in(1000 * MS / hz / 3 * 2));
		pulse(SIGNAL, pulses);
		usleep(50);
	}
	expect_accounted(_metadata, &sampler);
}

TEST_F(pulsed, events_barely_outnumber_the_samples)
{
	expect_slow_events_accounted(_metadata, 1000, 1, 600);
}

TEST_F(pulsed, a_low_frequency)
{
	expect_slow_events_accounted(_metadata, 20, 1000, 200);
}

/* A quarter of the time with three quarters of the pulses, and the reverse. */
static IN_SECTION(first) void busy(int steps)
{
	while (steps--) {
		spin_here(2000);
		pulse(SIGNAL, 9);
	}
}

static __attribute__((noinline)) void calm(int steps)
{
	for (steps *= 3; steps--;) {
		spin(2000);
		pulse(SIGNAL, 1);
	}
}

static double percent_in_busy(struct perf_event_attr attr, int rounds, int steps)
{
	struct sampler sampler = open_sampler(attr, SELF);
	struct profile profile;

	while (rounds--) {
		busy(steps);
		calm(steps);
	}
	profile = take_profile(&sampler);
	return share(&profile, FIRST);
}

/* Each of a round's 120 pulses gets one sample, too seldom for any kernel to be throttled. */
TEST_F(pulsed, samples_follow_events_not_time)
{
	EXPECT_WITHIN(percent_in_busy(by_period(SIGNAL, 997), 1000, 10), 75, 100.0 * 2 / 75);
}

TEST_F(pulsed, two_long_phases)
{
	EXPECT_WITHIN(percent_in_busy(by_period(SIGNAL, 1000), 1, 30000), 75, 100.0 * 5 / 75);
	EXPECT_WITHIN(percent_in_busy(by_frequency(SIGNAL, 1000), 1, 30000), 75, 100.0 * 5 / 75);
}

TEST_HARNESS_MAIN
