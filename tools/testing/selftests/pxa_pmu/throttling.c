// SPDX-License-Identifier: GPL-2.0
/* A greedy sampler is slowed evenly, and leaves most of the CPU to the programs. */
#include "lib/profile.h"
#include "lib/test.h"

#define WORK		(200 * MS)
#define TABLE_BYTES	(200 << 10)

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
	for (int i = 0; i < 90; i++) {
		spin_here(3000);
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
		struct sampler sampler = open_greedy(or_cycles(SIG_inst_retired), weighted);
		/* More expensive samples, as on a debug kernel or a slow CPU, are further apart. */
		uint64_t allowed_gap = (is_flavour("debug") ? 20 : is_slow_cpu() ? 8 : 2) * MS;
		struct profile profile;
		double in_both;

		/* Samples without weights need only be right once the throttle has settled. */
		if (!weighted)
			spin(WORK);
		second(WORK / 5);
		first(WORK / 5 * 9);
		profile = take_profile(&sampler);
		in_both = share(&profile, FIRST) + share(&profile, SECOND);
		EXPECT_SHARE(100 * share(&profile, SECOND) / in_both, 10, 3);
		/* Built in, the perf core may throttle too, until the next tick. */
		EXPECT_AT_MOST(profile.longest_gap_ns,
			       allowed_gap + (sampler.throttles ? 10 * MS : 0));
		if (weighted) {
			EXPECT_SHARE(in_both, 100, 3);
			EXPECT_WITHIN(profile.all_weight, profile.count, 5);
		}
	}
}

/* If an old event's period grew too slowly, the throttle would overshoot and slow every event. */
TEST(a_second_burst_is_throttled_like_the_first)
{
	struct sampler sampler;
	uint64_t longest_period;

	/* The throttle lets go during the sleep before each burst. */
	usleep(100000);
	sampler = open_greedy(or_cycles(SIG_inst_retired), true);
	spin_for(300 * MS);
	longest_period = finish(&sampler).heaviest;

	usleep(100000);
	command(sampler.fd, PERF_EVENT_IOC_ENABLE, 0);
	spin_for(300 * MS);
	EXPECT_AT_MOST((double)finish(&sampler).heaviest / longest_period, 3);
}

/* Dropping samples by the clock would give the shares of the time, which are the reverse. */
TEST_F(pulsed, so_does_one_of_uneven_events_with_weights)
{
	for (int rounds = 1; rounds <= WORK / MS; rounds *= WORK / MS) {
		struct sampler sampler = open_greedy(QUIET_SIGNAL, true);
		int steps = 3 * WORK / MS / rounds;
		struct profile profile;

		for (int round = 0; round < rounds; round++) {
			for (int step = 0; step < steps; step++)
				first_burst();
			for (int step = 0; step < steps; step++)
				second_trickle();
		}
		profile = take_profile(&sampler);
		EXPECT_SHARE(share(&profile, FIRST), 90, 3);
	}
}

TEST(a_throttled_event_counts_on_and_reports_what_it_drops)
{
	struct sampler sampler = open_greedy(or_cycles(SIG_inst_retired), false);
	uint64_t samples;

	spin(WORK);
	samples = finish(&sampler).samples;
	EXPECT_AT_LEAST(samples, 500);
	/* Built in, the perf core may throttle too, and that stops the count. */
	if (!sampler.throttles)
		EXPECT_GT(count(sampler.fd), WORK);
	EXPECT_WITHIN(samples + lost_samples(&sampler), count(sampler.fd) / 3, 5);
}

/* The throttle allows an amount of time, so the number of samples goes with the clock. */
TEST_F(pulsed, a_short_burst_is_let_through)
{
	struct sampler sampler;
	struct sample sample;
	int whole = 0;

	/*
	 * Let the throttle's CPU budget recover from the earlier tests. Open the event only then,
	 * because one that starts under the throttle gets a longer first period.
	 */
	usleep(100000);
	sampler = open_greedy(QUIET_SIGNAL, true);
	for (int i = 0; i < 2 * core_mhz(); i++) {
		pulse(QUIET_SIGNAL, 3);
		spin(SPIN_LENGTH);
	}
	while (next_sample(&sampler, &sample) && sample.weight == 3)
		whole++;
	TH_LOG("%d samples came before the first longer period", whole);
	EXPECT_AT_LEAST(whole, is_flavour("debug") ? 5 : core_mhz() / 4);
	EXPECT_AT_MOST(whole, core_mhz());
}

/* No sample or task switch comes meanwhile, so only the driver's tick can restore the period. */
TEST_F(pulsed, a_fixed_period_comes_back_after_a_burst)
{
	struct sampler sampler = open_greedy(QUIET_SIGNAL, false);
	uint64_t lost;

	for (uint64_t end = now_ns() + 100 * MS; now_ns() < end;)
		first_burst();
	drain(&sampler);
	lost = lost_samples(&sampler);
	EXPECT_GT(lost, MS);

	spin_for(300 * MS);
	for (int i = 0; i < 100; i++) {
		pulse(QUIET_SIGNAL, 3);
		spin(cycles_in(MS));
	}
	EXPECT_EQ(100, finish(&sampler).samples);
	EXPECT_EQ(lost, lost_samples(&sampler));
}

/* With a period of 0, the same events only count. */
static void open_greedy_crowd(int *fds, int events, uint64_t period)
{
	static const enum board_signal signals[] = {
		SIG_cpu_cycles, SIG_inst_retired, SIG_branch_retired,
	};

	for (int i = 0; i < events; i++) {
		enum board_signal signal = or_cycles(signals[i % 3]);
		struct perf_event_attr attr = by_period(signal, period + i);

		if (i % 5 == 4)
			attr = by_frequency(signal, 50000);
		if (i % 7 == 6)
			attr = user(signal_attr(signal));
		attr.exclude_user = i % 4 == 1;
		attr.sample_type |= i % 2 ? 0 : PERF_SAMPLE_CALLCHAIN;
		fds[i] = must_open(period ? attr : signal_attr(signal), SYSTEM, ALONE);
	}
}

static char *buffer;

static void compute(void)
{
	spin(WORK);
}

/* Keep the caches and the TLB full, as a compressor does, so that each interrupt is expensive. */
static void look_things_up(void)
{
	srand(168);
	for (int i = 0; i < WORK / 200; i++) {
		load_lines(buffer + rand() % (TABLE_BYTES / LINE_BYTES) * LINE_BYTES, LINE_BYTES);
		spin(SPIN_LENGTH);
	}
}

static void close_crowd(const int *fds, int events)
{
	while (events--)
		close(fds[events]);
}

static uint64_t time_beside_crowd(void (*work)(void), int events, uint64_t period)
{
	uint64_t ns;
	int fds[64];

	open_greedy_crowd(fds, events, period);
	ns = now_ns();
	work();
	ns = now_ns() - ns;
	close_crowd(fds, events);
	return ns;
}

/*
 * The middle period is close to the count of an interrupt's entry and exit. The largest crowd is
 * multiplexed, which is the perf core's work, and costs as much for events that only count.
 */
TEST_F_TIMEOUT(slow, any_crowd_leaves_three_quarters_of_the_cpu, 120)
{
	static const struct { int events, period; void (*work)(void); } crowds[] = {
		{ 1, 1, compute }, { 1, 1, look_things_up }, { 2, 700, compute },
		{ 4, 12000, compute }, { 24, 1, compute }, { 24, 60000, compute },
		{ 64, 1, compute },
	};

	buffer = new_buffer(TABLE_BYTES);
	write_number(ESTIMATE_MODES, 1);
	for (int i = 0; i < ARRAY_SIZE(crowds); i++) {
		/* The throttle cannot time the misses that follow an interrupt. */
		bool costliest = crowds[i].work == look_things_up && chip == KIRKWOOD;
		uint64_t counted, sampled;

		/* Multiplexing this crowd alone takes most of a slow CPU's time. */
		if (crowds[i].events > 24 && (is_flavour("debug") || is_slow_cpu()))
			break;
		counted = time_beside_crowd(crowds[i].work, crowds[i].events, 0);
		sampled = time_beside_crowd(crowds[i].work, crowds[i].events, crowds[i].period);
		TH_LOG("%d events with period %d leave %.1f%%", crowds[i].events, crowds[i].period,
		       100.0 * counted / sampled);
		EXPECT_AT_LEAST(100.0 * counted / sampled, costliest ? 73 : 75);
	}
	write_number(ESTIMATE_MODES, 0);
}

TEST_HARNESS_MAIN
