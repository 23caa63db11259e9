// SPDX-License-Identifier: GPL-2.0
/* The memory controller's events, and counts that outgrow its 32-bit counters. */
#include "lib/test.h"

#define WRAP	(1ULL << 32)

FIXTURE(mc) {};

FIXTURE_SETUP(mc)
{
	if (!has_mc())
		SKIP(return, NO_MC);
}

FIXTURE_TEARDOWN(mc) {}

FIXTURE(muted_mc) {};

FIXTURE_SETUP(muted_mc)
{
	if (!has_mc() || !control)
		SKIP(return, "%s", has_mc() ? NO_BOARD : NO_MC);
	poke(control, CONTROL_MUTE, 1);
}

FIXTURE_TEARDOWN(muted_mc)
{
	poke(control, CONTROL_MUTE, 0);
}

/* Counters fill in order, so four copies of an event take one each. */
TEST_F(muted_mc, every_event_on_every_counter)
{
	for (const struct row *row = mc_rows; row < mc_rows + NR_MC_ROWS; row++) {
		int fds[4];

		for (int n = 0; n < 4; n++)
			fds[n] = must_open(row_attr(row), SYSTEM, ALONE);
		pulse_everything();
		for (int n = 0; n < 4; n++) {
			EXPECT_EQ(pulses_for(row->signal), count(fds[n]))
				TH_LOG("%s, copy %d", row->name, n);
			close(fds[n]);
		}
	}
}

TEST_F(muted_mc, four_events_keep_apart)
{
	int fds[4];

	for (int n = 0; n < 4; n++)
		fds[n] = must_open(row_attr(&mc_rows[n]), SYSTEM, n ? fds[0] : ALONE);
	pulse_everything();
	for (int n = 0; n < 4; n++)
		EXPECT_EQ(pulses_for(mc_rows[n].signal), count(fds[n]));
}

TEST_F(mc, names_in_sysfs)
{
	char path[100], terms[20];

	for (const struct row *row = mc_rows; row < mc_rows + NR_MC_ROWS; row++) {
		snprintf(path, sizeof(path), PMUS "pxa_mc/events/%s", row->name);
		snprintf(terms, sizeof(terms), "event=0x%x", row->code);
		EXPECT_STREQ(terms, read_text(path) ?: path);
	}
}

TEST_F(muted_mc, disable_and_reset)
{
	int fd = open_signal(SIG_mc_read_cmd, SYSTEM);

	pulse(SIG_mc_read_cmd, 1);
	command(fd, PERF_EVENT_IOC_DISABLE, 0);
	pulse(SIG_mc_read_cmd, 20);
	command(fd, PERF_EVENT_IOC_ENABLE, 0);
	pulse(SIG_mc_read_cmd, 300);
	EXPECT_EQ(301, count(fd));
	command(fd, PERF_EVENT_IOC_RESET, 0);
	pulse(SIG_mc_read_cmd, 4000);
	EXPECT_EQ(4000, count(fd));
}

/* No time passes, so only the interrupt can catch these wraps, and not the polling timer. */
TEST_F(muted_mc, interrupt_catches_wraps)
{
	int fd = open_signal(SIG_mc_read_cmd, SYSTEM), bystander = open_signal(SIG_mc_idle, SYSTEM);
	long before = interrupt_count("pxa-mc-pmu");

	if (has_quirk("no-mc-irq") || has_quirk("foreign-mc-irq") ||
	    has_quirk("mc-count-read-only"))
		SKIP(return, "under this quirk, wraps are the timer's job");
	for (int i = 0; i < 40; i++) {
		pulse(SIG_mc_read_cmd, WRAP / 4);
		pulse(SIG_mc_idle, 1);
	}
	EXPECT_EQ(10 * WRAP, count(fd));
	EXPECT_EQ(40, count(bystander));
	EXPECT_EQ(20, interrupt_count("pxa-mc-pmu") - before);
}

/* The pulses come as fast as those of a 1.1 GHz clock. */
TEST_F(muted_mc, wraps_under_every_quirk)
{
	int fd = open_signal(SIG_mc_read_cmd, SYSTEM), bystander = open_signal(SIG_mc_idle, SYSTEM);
	long before = interrupt_count("pxa-mc-pmu");

	for (int i = 0; i < 200; i++) {
		pulse(SIG_mc_read_cmd, 110000000);
		pulse(SIG_mc_idle, 1);
		usleep(100000);
	}
	EXPECT_EQ(200 * 110000000ULL, count(fd));
	EXPECT_EQ(200, count(bystander));
	EXPECT_LT(interrupt_count("pxa-mc-pmu") - before, 1000);
}

TEST_F_TIMEOUT(mc, clock_is_linear_over_ten_wraps, 600)
{
	int fd = open_signal(SIG_mc_clock, SYSTEM);
	struct reading reading;
	double per_ns;

	sleep(1);
	reading = read_event(fd);
	per_ns = (double)reading.value / reading.enabled;
	if (control)
		ASSERT_TRUE(is_within(__LINE__, "the rate", per_ns, 0.4, 1));
	ASSERT_GT(reading.value, 100000000);

	sleep(10 * WRAP / per_ns / 1e9 + 1);
	reading = read_event(fd);
	EXPECT_GT(reading.value, 10 * WRAP);
	EXPECT_WITHIN(reading.value, per_ns * reading.enabled, 1);
}

static void expect_as_one(struct __test_metadata *_metadata, int leader)
{
	uint64_t values[1 + 4];

	ASSERT_EQ(sizeof(values), read(leader, values, sizeof(values)));
	EXPECT_GT(values[1], 0);
	for (int n = 2; n <= 4; n++)
		EXPECT_LE(llabs(values[n] - values[1]), 2);
}

TEST_F(mc, a_group_starts_reads_and_stops_as_one)
{
	struct perf_event_attr attr = signal_attr(SIG_mc_clock);
	int leader;

	attr.disabled = 1;
	attr.read_format = PERF_FORMAT_GROUP;
	leader = must_open(attr, SYSTEM, ALONE);
	for (int n = 1; n < 4; n++)
		must_open(signal_attr(SIG_mc_clock), SYSTEM, leader);
	/* The longest of these runs includes an overflow. */
	for (uint64_t us = 7; us <= 7000000; us *= 1000) {
		command(leader, PERF_EVENT_IOC_ENABLE, 0);
		usleep(us);
		expect_as_one(_metadata, leader);
		command(leader, PERF_EVENT_IOC_DISABLE, 0);
		expect_as_one(_metadata, leader);
	}
}

TEST_F(mc, reading_a_group_costs_another_event_nothing)
{
	struct perf_event_attr attr = signal_attr(SIG_mc_clock);
	int bystander = must_open(attr, SYSTEM, ALONE), leader;
	struct reading before, after;
	uint64_t values[2];

	attr.read_format = PERF_FORMAT_GROUP;
	leader = must_open(attr, SYSTEM, ALONE);
	usleep(10000);
	before = read_event(bystander);
	for (int i = 0; i < 5000; i++)
		ASSERT_EQ(sizeof(values), read(leader, values, sizeof(values)));
	after = read_event(bystander);
	EXPECT_GT(after.value - before.value,
		  0.99 * before.value / before.enabled * (after.enabled - before.enabled));
}

TEST_F(mc, six_events_share_four_counters)
{
	int fds[6];
	double share = 0, per_ns = 0;

	for (int i = 0; i < 6; i++)
		fds[i] = open_signal(SIG_mc_clock, SYSTEM);
	usleep(300000);
	for (int i = 0; i < 6; i++) {
		struct reading reading = read_event(fds[i]);

		per_ns = per_ns ?: (double)reading.value / reading.running;
		share += (double)reading.running / reading.enabled;
		EXPECT_WITHIN(reading.running, reading.enabled * 4 / 6, 5);
		EXPECT_WITHIN(reading.value, per_ns * reading.running, 2);
	}
	EXPECT_WITHIN(share, 4, 1);
}

TEST_HARNESS_MAIN
