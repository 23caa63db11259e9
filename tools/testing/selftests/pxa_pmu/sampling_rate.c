// SPDX-License-Identifier: GPL-2.0
/* How fast samples come: at the frequency asked for, whatever the events do. */
#include "lib/test.h"

TEST(a_steady_frequency_with_no_burst)
{
	struct sampler sampler = open_sampler(by_frequency(SIG_cpu_cycles, 1000), SELF);
	uint64_t first = 0, samples = 0, early = 0;
	struct sample sample;

	spin_for(500 * MS);
	while (next_sample(&sampler, &sample)) {
		first = first ?: sample.time;
		early += sample.time - first < 20 * MS;
		samples++;
	}
	EXPECT_WITHIN(samples, 500, 15);
	EXPECT_LE(early, 25);
}

TEST(other_frequencies)
{
	static const int frequencies[] = { 150, 700, 4000 };
	struct sampler samplers[ARRAY_SIZE(frequencies)];

	for (int i = 0; i < ARRAY_SIZE(frequencies); i++)
		samplers[i] = open_sampler(by_frequency(SIG_cpu_cycles, frequencies[i]), SELF);
	spin_for(100 * MS);
	for (int i = 0; i < ARRAY_SIZE(frequencies); i++)
		drain(&samplers[i]);
	spin_for(300 * MS);
	for (int i = 0; i < ARRAY_SIZE(frequencies); i++)
		EXPECT_WITHIN(finish(&samplers[i]).samples, frequencies[i] * 0.3, 15);
}

static uint64_t samples_at(struct sampler *sampler, uint32_t pulses, int ms)
{
	for (uint64_t end = now_ns() + ms * MS; now_ns() < end;) {
		spin(cycles_in(40000));
		pulse(QUIET_SIGNAL, pulses);
	}
	return drain(sampler).samples;
}

TEST_F(muted, the_frequency_survives_a_change_of_pace)
{
	struct sampler sampler = open_sampler(by_frequency(QUIET_SIGNAL, 1000), SELF);

	/* The period's climb from 1 takes about 14 samples more. */
	EXPECT_WITHIN(samples_at(&sampler, 10, 100), 100, 20);
	EXPECT_WITHIN(samples_at(&sampler, 10, 100), 100, 10);
	EXPECT_LT(samples_at(&sampler, 100000, 100), 200);
	/* At first this might be a lull between bursts, so the period waits. */
	samples_at(&sampler, 10, 200);
	EXPECT_WITHIN(samples_at(&sampler, 10, 200), 200, 20);
}

/* Below a period of 8, whole numbers are coarse. */
TEST_F(muted, short_periods_keep_the_frequency)
{
	static const int tenths[] = { 10, 15, 20, 33, 70, 500 };

	for (int i = 0; i < ARRAY_SIZE(tenths); i++) {
		struct sampler sampler = open_sampler(by_frequency(QUIET_SIGNAL, 1000), SELF);
		uint64_t start = now_ns();

		for (int event = 0; event < 30 * tenths[i]; event++) {
			spin(cycles_in(10 * MS / tenths[i]));
			pulse(QUIET_SIGNAL, 1);
		}
		start = now_ns() - start;
		/* With one event an interval, the timer finds none in some of its looks. */
		if (i || samples_by_interrupt())
			EXPECT_WITHIN(finish(&sampler).samples, (double)start / MS, 20);
		close_sampler(&sampler);
	}
}

TEST_F(muted, bursts_give_twice_the_frequency_at_most)
{
	for (int lull = 1; lull <= 100; lull *= 10) {
		struct sampler sampler = open_sampler(by_frequency(QUIET_SIGNAL, 1000), SELF);
		uint64_t start = now_ns(), samples;

		for (int round = 0; round < 400 / lull; round++) {
			for (int i = 0; i < 20 * lull; i++)
				pulse(QUIET_SIGNAL, 100);
			spin(cycles_in(lull * MS));
		}
		start = now_ns() - start;
		samples = finish(&sampler).samples;
		EXPECT_GT(samples, 0);
		EXPECT_LT(samples, 2 * start / MS);
		close_sampler(&sampler);
	}
}

TEST(a_useless_line_raises_no_storm)
{
	bool by_interrupt = samples_by_interrupt();
	long before = interrupt_count("pxa-core-pmu");
	struct sampler sampler = open_sampler(by_period(SIG_inst_retired, MS), SELF);
	uint64_t samples;

	spin(50 * MS);
	samples = finish(&sampler).samples;
	EXPECT_GE(samples, 48);
	EXPECT_WITHIN(interrupt_count("pxa-core-pmu") - before, by_interrupt ? samples : 0, 5);
}

TEST_HARNESS_MAIN
