// SPDX-License-Identifier: GPL-2.0
/* Events that count the same thing share a counter, and each gives what it would alone. */
#include "lib/test.h"

/* Only PMN0 can count this signal. */
#define SIGNAL	SIG_inst_retired
#define SHARERS	8

static void expect_always_counted(struct __test_metadata *_metadata, int fd, uint64_t events)
{
	struct reading reading = read_event(fd);

	EXPECT_EQ(events, reading.value);
	/* The times may differ, because a kernel can be preempted between reading the two. */
	EXPECT_LE(reading.enabled, reading.running);
}

TEST_F(muted, eight_in_a_group_and_no_more)
{
	int fds[SHARERS];

	for (int i = 0; i < SHARERS; i++) {
		fds[i] = must_open(signal_attr(SIGNAL), SELF, i ? fds[0] : ALONE);
		pulse(SIGNAL, 10);
		usleep(100);
	}
	EXPECT_EQ(EINVAL, open_error(signal_attr(SIGNAL), SELF, fds[0]));
	for (int i = 0; i < SHARERS; i++)
		expect_always_counted(_metadata, fds[i], 10 * (SHARERS - i));
}

TEST_F(muted, a_ninth_takes_another_counter)
{
	int fds[4 * SHARERS];

	for (int i = 0; i < ARRAY_SIZE(fds); i++)
		fds[i] = open_signal(SIG_cpu_cycles, SELF);
	pulse(SIG_cpu_cycles, 5);
	usleep(100);
	pulse(SIG_cpu_cycles, 60);
	for (int i = 0; i < ARRAY_SIZE(fds); i++)
		expect_always_counted(_metadata, fds[i], 65);
}

TEST_F(muted, a_generic_name_shares_with_a_code)
{
	struct perf_event_attr attr = attr_of(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	int leader = open_signal(SIGNAL, SELF), generic = must_open(attr, SELF, leader);
	int exact = must_open(exact_attr(first_row(SIGNAL), 0), SELF, leader);

	pulse(SIGNAL, 9);
	expect_always_counted(_metadata, generic, 9);
	expect_always_counted(_metadata, exact, 9);
}

TEST_F(pulsed, a_count_beside_two_profiles)
{
	struct sampler often = open_sampler(by_period(SIGNAL, 70), SELF);
	int fd = open_signal(SIGNAL, SELF);
	struct sampler seldom = open_sampler(by_period(SIGNAL, 1100), SYSTEM);

	for (int i = 0; i < 770; i++) {
		pulse(SIGNAL, 10);
		if (i % 4 == 0)
			usleep(500);
	}
	expect_always_counted(_metadata, fd, 7700);
	expect_always_counted(_metadata, often.fd, 7700);
	expect_always_counted(_metadata, seldom.fd, 7700);
	EXPECT_EQ(110, finish(&often).samples);
	EXPECT_EQ(7, finish(&seldom).samples);
}

TEST_F(muted, a_pinned_system_wide_event_shuts_nobody_out)
{
	struct perf_event_attr attr = signal_attr(SIGNAL);
	int own = must_open(attr, SELF, ALONE), pinned;
	pid_t child;

	attr.pinned = 1;
	pinned = must_open(attr, SYSTEM, ALONE);
	child = must_fork();
	for (int i = 0; i < 20; i++) {
		pulse(SIGNAL, child ? 1 : 1000);
		usleep(1000);
	}
	if (!child)
		_exit(0);
	wait_for(child);
	expect_always_counted(_metadata, own, 20);
	expect_always_counted(_metadata, pinned, 20020);
}

TEST_F(pulsed, a_sampler_that_has_left_raises_no_interrupt)
{
	for (int stayed = 0; stayed <= 1; stayed++) {
		int sampler = must_open(by_period(SIGNAL, 100), SYSTEM, ALONE), fd;
		long before = interrupt_count("pxa-core-pmu");

		if (!stayed)
			close(sampler);
		fd = open_signal(SIGNAL, SYSTEM);
		if (stayed)
			close(sampler);
		pulse(SIGNAL, 1000);
		EXPECT_EQ(1000, count(fd));
		EXPECT_EQ(before, interrupt_count("pxa-core-pmu"));
		close(fd);
	}
}

TEST_F(muted, a_second_gauge_sees_only_its_own_time)
{
	int first, second;

	if (!first_row(GAUGE))
		SKIP(return, NO_GAUGE);
	first = open_signal(GAUGE, SYSTEM);
	pulse(GAUGE, 70);
	second = open_signal(GAUGE, SELF);
	expect_always_counted(_metadata, second, 0);
	expect_always_counted(_metadata, first, 70);
	pulse(GAUGE, 30);
	expect_always_counted(_metadata, second, 30);
	expect_always_counted(_metadata, first, 30);
}

TEST(a_running_group_reads_as_one)
{
	struct perf_event_attr attr = signal_attr(SIGNAL);
	uint64_t values[3];
	int leader;

	attr.read_format = PERF_FORMAT_GROUP;
	attr.disabled = 1;
	leader = must_open(attr, SELF, ALONE);
	must_open(signal_attr(SIGNAL), SELF, leader);
	command(leader, PERF_EVENT_IOC_ENABLE, 0);
	spin(MS);
	ASSERT_EQ(sizeof(values), read(leader, values, sizeof(values)));
	EXPECT_GT(values[1], MS);
	EXPECT_EQ(values[1], values[2]);
}

TEST_HARNESS_MAIN
