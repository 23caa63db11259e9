// SPDX-License-Identifier: GPL-2.0
/* How fast samples come: at the frequency asked for, and never fast enough to hang. */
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
		spin(40000);
		pulse(SIG_a1_stall, pulses);
	}
	return drain(sampler).samples;
}

TEST_F(muted, the_frequency_survives_a_change_of_pace)
{
	struct sampler sampler = open_sampler(by_frequency(SIG_a1_stall, 1000), SELF);

	EXPECT_WITHIN(samples_at(&sampler, 10, 100), 100, 15);
	EXPECT_LT(samples_at(&sampler, 100000, 100), 150);
	EXPECT_GT(samples_at(&sampler, 10, 100), 50);
}

/* It holds for the whole PMU, so it would take samples from the next test. */
static void let_throttling_end(void)
{
	sleep(1);
}

/* Built in, the perf core throttles too, and that stops the count. */
#define COUNT_STOPS	"built in, a throttled event does not count"

TEST(a_throttled_event_counts_on)
{
	int fd;

	if (!driver_is_module())
		SKIP(return, COUNT_STOPS);
	fd = must_open(by_period(SIG_cpu_cycles, 1), SELF, ALONE);
	for (int round = 0; round < 3; round++) {
		uint64_t before = count(fd);

		spin(10 * MS);
		EXPECT_GT(count(fd) - before, 10 * MS);
	}
	close(fd);
	let_throttling_end();
}

TEST(period_one_is_throttled_and_comes_back)
{
	struct sampler sampler = open_sampler(by_period(SIG_cpu_cycles, 1), SELF);
	uint64_t start = now_ns(), samples = 0;

	for (int round = 0; round < 3; round++) {
		uint64_t now = 0;

		spin(10 * MS);
		samples += drain(&sampler).samples;
		while (!now) {
			spin(MS);
			now = drain(&sampler).samples;
		}
		samples += now;
	}
	/* 100,000 a second, after two windows' grace. */
	EXPECT_LT(samples, (now_ns() - start) / 10000 + 2 * 1024);
	EXPECT_EQ(driver_is_module(), !sampler.throttles);
	close_sampler(&sampler);
	let_throttling_end();
}

/* A window of samples comes in one piece, so the workload must span several. */
static uint64_t time_of_workload(void)
{
	uint64_t start = now_ns();

	spin((is_flavour("debug") ? 200 : 60) * MS);
	return now_ns() - start;
}

/* Sampling may take a quarter of the CPU; the rest is for the window that has begun. */
#define SLOWEST(unsampled)	((unsampled) * 3 / 2)

/* The periods cover the cost of an interrupt's way in and out, whatever the kernel. */
TEST_F_TIMEOUT(slow, no_period_starves_the_workload, 120)
{
	uint64_t unsampled = time_of_workload();

	for (uint64_t period = 1; period < 100000; period *= 40) {
		int fds[4];

		for (int i = 0; i < 4; i++) {
			struct perf_event_attr attr = by_period(SIG_cpu_cycles, period + i);

			attr.exclude_user = i % 2;
			attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
			fds[i] = must_open(attr, SYSTEM, ALONE);
		}
		EXPECT_LT(time_of_workload(), SLOWEST(unsampled));
		for (int i = 0; i < 4; i++)
			close(fds[i]);
	}
	let_throttling_end();
}

/* Dropped samples cost next to nothing, but their interrupts do. */
TEST_F_TIMEOUT(slow, no_filtered_period_starves_the_workload, 120)
{
	uint64_t unsampled = time_of_workload();

	for (uint64_t period = 500; period < 20000; period *= 3) {
		struct perf_event_attr attr = by_period(SIG_cpu_cycles, period);
		int fd;

		attr.exclude_user = 1;
		fd = must_open(attr, SELF, ALONE);
		EXPECT_LT(time_of_workload(), SLOWEST(unsampled));
		close(fd);
	}
	let_throttling_end();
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
