// SPDX-License-Identifier: GPL-2.0
/* A greedy sampler is slowed evenly, and nobody else pays. Guest time counts instructions. */
#include "lib/profile.h"
#include "lib/test.h"

#define WORK	(is_flavour("debug") ? 200 * MS : 80 * MS)

static IN_SECTION(first) void first(uint32_t instructions)
{
	spin_here(instructions);
}

static IN_SECTION(second) void second(uint32_t instructions)
{
	spin_here(instructions);
}

static IN_SECTION(first) void first_burst(void)
{
	/* Throttled samples must outnumber the first thousand, which are let through. */
	uint32_t length = is_flavour("debug") ? 8000 : 3000;

	for (int i = 0; i < 90; i++) {
		spin_here(length);
		pulse(QUIET_SIGNAL, 1000);
	}
}

static IN_SECTION(second) void second_trickle(void)
{
	for (int i = 0; i < 100; i++) {
		spin_here(10000);
		pulse(QUIET_SIGNAL, 100);
	}
}

static struct sampler open_greedy(enum board_signal signal, bool weighted)
{
	struct perf_event_attr attr = by_period(signal, 3);

	attr.sample_type |= weighted ? PERF_SAMPLE_PERIOD : 0;
	return open_sampler(attr, SELF);
}

TEST(a_throttled_profile_keeps_its_shares)
{
	for (int weighted = 0; weighted <= 1; weighted++) {
		struct sampler sampler = open_greedy(SIG_inst_retired, weighted);
		/* A debug kernel's samples are over ten times as dear, and so as far apart. */
		uint64_t allowed_gap = (is_flavour("debug") ? 20 : 2) * MS;
		struct profile profile;

		second(WORK / 5);
		first(WORK / 5 * 9);
		profile = take_profile(&sampler);
		EXPECT_SHARE(share(&profile, FIRST), 90, 5);
		EXPECT_SHARE(share(&profile, SECOND), 10, 5);
		/* Built in, the perf core may throttle too, until the next tick. */
		EXPECT_LT(profile.longest_gap_ns, allowed_gap + (sampler.throttles ? 10 * MS : 0));
		if (weighted)
			EXPECT_WITHIN(profile.all_weight, profile.count, 5);
	}
}

/* Dropping samples by the clock would give the shares of the time, which are the reverse. */
TEST_F(muted, so_does_one_of_uneven_events)
{
	if (!samples_by_interrupt())
		SKIP(return, NO_INTERRUPT);
	for (int i = 0; i < 4; i++) {
		struct sampler sampler = open_greedy(QUIET_SIGNAL, i % 2);
		int rounds = i < 2 ? WORK / MS : 1, steps = 3 * WORK / MS / rounds;
		struct profile profile;

		while (rounds--) {
			for (int step = 0; step < steps; step++)
				first_burst();
			for (int step = 0; step < steps; step++)
				second_trickle();
		}
		profile = take_profile(&sampler);
		EXPECT_SHARE(share(&profile, FIRST), 90, 5);
	}
}

TEST(a_throttled_event_counts_on_and_keeps_to_the_limit)
{
	struct sampler sampler = open_greedy(SIG_inst_retired, false);
	uint64_t start = now_ns(), samples;

	spin(WORK);
	samples = finish(&sampler).samples;
	/* 100,000 a second, with an eighth's leeway. */
	EXPECT_LT(samples, (now_ns() - start) / 10000 * 9 / 8 + 200);
	EXPECT_GT(samples, 500);
	/* Built in, the perf core may throttle too, and that stops the count. */
	if (!sampler.throttles)
		EXPECT_GT(count(sampler.fd), WORK);
}

static void open_greedy_crowd(int *fds, int events, uint64_t period, pid_t whom)
{
	static const enum board_signal signals[] = {
		SIG_cpu_cycles, SIG_inst_retired, SIG_branch_retired,
	};

	for (int i = 0; i < events; i++) {
		struct perf_event_attr attr = by_period(signals[i % 3], period + i);

		if (i % 5 == 4)
			attr = by_frequency(signals[i % 3], 50000);
		attr.exclude_kernel = whom == SELF;
		attr.exclude_user = whom == SYSTEM && i % 4 == 1;
		attr.sample_type |= i % 2 ? 0 : PERF_SAMPLE_CALLCHAIN;
		fds[i] = must_open(attr, whom, ALONE);
	}
}

static uint64_t time_of_workload(void)
{
	uint64_t start = now_ns();

	spin(WORK);
	return now_ns() - start;
}

/* The middle period is near what an interrupt's way in and out counts. */
TEST_F_TIMEOUT(slow, any_crowd_leaves_three_quarters_of_the_cpu, 120)
{
	static const struct { int events, period; } crowds[] = {
		{ 1, 1 }, { 2, 700 }, { 4, 12000 }, { 24, 1 }, { 24, 60000 }, { 64, 1 },
	};
	uint64_t unsampled = time_of_workload();
	int fds[64];

	for (int i = 0; i < ARRAY_SIZE(crowds); i++) {
		/* Its turns alone take a debug kernel longer than that. */
		if (crowds[i].events > 24 && is_flavour("debug"))
			break;
		open_greedy_crowd(fds, crowds[i].events, crowds[i].period, SYSTEM);
		EXPECT_GE(100 * unsampled / time_of_workload(), 75)
			TH_LOG("%d events, period %d", crowds[i].events, crowds[i].period);
		for (int n = 0; n < crowds[i].events; n++)
			close(fds[n]);
	}
}

TEST_F_TIMEOUT(slow, another_users_greed_costs_no_samples, 120)
{
	/* More than an equal share of the budget would give. */
	int khz = is_flavour("debug") || !samples_by_interrupt() ? 2 : 10;
	struct sampler fixed = open_sampler(by_period(SIG_inst_retired, 500000), SYSTEM);
	struct sampler paced = open_sampler(by_frequency(SIG_cpu_cycles, 1000 * khz), SYSTEM);
	uint64_t start = now_ns();
	long paranoid = read_number(PARANOID);
	struct profile profile;
	pid_t child;

	write_number(PARANOID, 1);
	child = must_fork();
	if (!child) {
		int fds[18];

		if (setuid(NOBODY))
			_exit(1);
		open_greedy_crowd(fds, ARRAY_SIZE(fds), 1, SELF);
		spin(WORK);
		_exit(0);
	}
	EXPECT_EQ(0, wait_for(child));
	command(paced.fd, PERF_EVENT_IOC_DISABLE, 0);
	start = now_ns() - start;
	write_number(PARANOID, paranoid);
	profile = take_profile(&fixed);
	EXPECT_GT(profile.count, WORK);
	EXPECT_SHARE(100 * profile.all_weight / profile.count, 100, 5);
	EXPECT_SHARE(100.0 * finish(&paced).samples / ((double)khz * start / MS), 100, 5);
}

TEST_HARNESS_MAIN
