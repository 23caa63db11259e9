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
	EXPECT_AT_MOST(early, 25);
}

/* A loop could keep step with evenly spaced samples, of which none would come early. */
TEST(samples_come_at_random)
{
	struct sampler sampler = open_sampler(by_frequency(SIG_cpu_cycles, 1000), SELF);
	int samples = 0, early = 0;
	struct sample sample;

	spin_for(300 * MS);
	for (uint64_t before = 0; next_sample(&sampler, &sample); before = sample.time) {
		samples++;
		early += sample.time - before < MS * 3 / 4;
	}
	EXPECT_AT_LEAST(early, samples / 8);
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

TEST_F(pulsed, the_frequency_survives_a_change_of_pace)
{
	struct sampler sampler = open_sampler(by_frequency(QUIET_SIGNAL, 1000), SELF);

	/* The period's climb from 1 takes about 14 samples more. */
	EXPECT_WITHIN(samples_at(&sampler, 10, 100), 100, 20);
	EXPECT_WITHIN(samples_at(&sampler, 10, 300), 300, 10);
	/* Catching up takes a quarter of a second for each tenfold change. */
	EXPECT_AT_MOST(samples_at(&sampler, 1000, 500), 2 * 500);
	EXPECT_WITHIN(samples_at(&sampler, 1000, 200), 200, 20);
	samples_at(&sampler, 10, 500);
	EXPECT_WITHIN(samples_at(&sampler, 10, 200), 200, 20);
}

#define CPUFREQ	"/sys/devices/system/cpu/cpu0/cpufreq/"

FIXTURE(scaled) {};

FIXTURE_SETUP(scaled)
{
	if (access(CPUFREQ, F_OK) && !(control && samples_by_interrupt()))
		SKIP(return, "this kernel has no cpufreq driver for the chip");
}

/*
 * Chooses the slowest or the fastest clock. Linux cannot change a PXA chip's, so there the
 * emulator does it, which only the overflow interrupt can follow.
 */
static void slow_down(bool slow)
{
	/* core_mhz() keeps its first answer. */
	uint32_t full_mhz = core_mhz();
	long khz;

	if (access(CPUFREQ, F_OK)) {
		poke(control, CONTROL_MHZ, slow ? full_mhz / 3 : full_mhz);
		return;
	}
	khz = read_number(slow ? CPUFREQ "cpuinfo_min_freq" : CPUFREQ "cpuinfo_max_freq");
	write_number(CPUFREQ "scaling_max_freq", khz);
	usleep(1000);
}

FIXTURE_TEARDOWN(scaled)
{
	slow_down(false);
}

/* The count shows that the clock did change. */
TEST_F(scaled, rate_and_weights_follow_a_change_of_clock)
{
	for (pid_t whom = SYSTEM; whom <= SELF; whom++) {
		struct sampler sampler = open_sampler(by_frequency(SIG_cpu_cycles, 500), whom);
		struct totals totals;
		uint64_t before;
		double change;

		spin_for(200 * MS);
		before = count(sampler.fd);
		slow_down(whom == SYSTEM);
		spin_for(600 * MS);
		totals = finish(&sampler);
		change = (count(sampler.fd) - before) / (3.0 * before);
		EXPECT_AT_LEAST(whom == SYSTEM ? 1 / change : change, 1.5);
		EXPECT_WITHIN(totals.samples, 400, 20);
		EXPECT_WITHIN(totals.weight, count(sampler.fd), 5);
		close_sampler(&sampler);
	}
}

/* The task never runs for as long as the gap between two samples. */
TEST_F(scaled, so_they_do_in_short_bursts)
{
	struct sampler sampler = open_sampler(by_frequency(SIG_cpu_cycles, 1000), SELF);

	spin_for(50 * MS);
	slow_down(true);
	for (int i = 0; i < 1500; i++) {
		spin(cycles_in(250000));
		usleep(100 + rand() % 100);
	}
	EXPECT_WITHIN(finish(&sampler).weight, count(sampler.fd), 10);
}

/* Below a period of 8, whole numbers are coarse. */
TEST_F(pulsed, short_periods_keep_the_frequency)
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
		EXPECT_WITHIN(finish(&sampler).samples, (double)start / MS, 20);
		close_sampler(&sampler);
	}
}

TEST_F(pulsed, bursts_give_twice_the_frequency_at_most)
{
	for (int gap_ms = 1; gap_ms <= 100; gap_ms *= 10) {
		struct sampler sampler = open_sampler(by_frequency(QUIET_SIGNAL, 1000), SELF);
		uint64_t start = now_ns(), samples;

		for (int round = 0; round < 400 / gap_ms; round++) {
			for (int i = 0; i < 20 * gap_ms; i++)
				pulse(QUIET_SIGNAL, 100);
			spin(cycles_in(gap_ms * MS));
		}
		start = now_ns() - start;
		samples = finish(&sampler).samples;
		EXPECT_GT(samples, 0);
		EXPECT_AT_MOST(samples, 2 * start / MS);
		close_sampler(&sampler);
	}
}

TEST(a_useless_line_raises_no_storm)
{
	bool by_interrupt = samples_by_interrupt();
	long before = interrupt_count("pxa-core-pmu");
	struct sampler sampler = open_sampler(by_period(or_cycles(SIG_inst_retired), MS), SELF);
	uint64_t samples;

	spin(100 * MS);
	samples = finish(&sampler).samples;
	EXPECT_AT_LEAST(samples, 95);
	EXPECT_WITHIN(interrupt_count("pxa-core-pmu") - before, by_interrupt ? samples : 0, 5);
}

TEST_HARNESS_MAIN
