// SPDX-License-Identifier: GPL-2.0
/* Events run on through suspend and resume, whatever the registers hold afterwards. */
#include "lib/test.h"

#define PM_TEST		"/sys/power/pm_test"
#define PM_TEST_DELAY	"/sys/module/suspend/parameters/pm_test_delay"
#define NO_SUSPEND	"needs a kernel with CONFIG_SUSPEND and CONFIG_PM_DEBUG"

/* Devices stay suspended for a second; the emulated chip sleeps in the middle of it. */
static void suspend_and_resume(struct __test_metadata *_metadata)
{
	uint32_t sleeps = control ? peek(control, CONTROL_SLEEPS) : 0;

	write_text(PM_TEST_DELAY, "1");
	write_text(PM_TEST, "platform");
	if (control)
		poke(control, CONTROL_SLEEP_IN_MS, 500);
	write_text("/sys/power/state", "freeze");
	write_text(PM_TEST, "none");
	if (control)
		ASSERT_EQ(sleeps + 1, peek(control, CONTROL_SLEEPS));
}

TEST_F(pulsed, no_count_is_lost_and_none_invented)
{
	static const struct {
		enum board_signal signal;
		pid_t whom;
	} events[] = {
		{ SIG_inst_retired, SELF }, { SIG_tlb_miss, SYSTEM },
		{ SIG_mc_clock, SYSTEM }, { SIG_mc_read_cmd, SYSTEM },
	};
	int fds[ARRAY_SIZE(events)], gauge = -1, nr_events = ARRAY_SIZE(events) - 2 * !has_mc();
	struct sampler sampler;

	if (access(PM_TEST, W_OK))
		SKIP(return, NO_SUSPEND);
	for (int i = 0; i < nr_events; i++)
		fds[i] = open_signal(events[i].signal, events[i].whom);
	if (first_row(GAUGE))
		gauge = open_signal(GAUGE, SYSTEM);
	sampler = open_sampler(by_period(QUIET_SIGNAL, 2 * pulses_for(QUIET_SIGNAL)), SYSTEM);

	pulse_everything();
	suspend_and_resume(_metadata);
	if (first_row(GAUGE))
		EXPECT_EQ(pulses_for(GAUGE), count(gauge));
	EXPECT_EQ(0, drain(&sampler).samples);
	pulse_everything();
	for (int i = 0; i < nr_events; i++)
		EXPECT_EQ(2 * pulses_for(events[i].signal), count(fds[i]));
	EXPECT_EQ(1, drain(&sampler).samples);
	if (!has_mc())
		return;

	/* Unless the controller was set up again, the first overflow stops every counter. */
	for (int i = 0; i < 3; i++) {
		pulse(SIG_mc_read_cmd, 1U << 31);
		sleep(2);
	}
	EXPECT_EQ(2 * pulses_for(SIG_mc_read_cmd) + (3ULL << 31), count(fds[3]));
}

TEST_F(muted, l2_s_counters_go_on_with_their_events)
{
	int reads, fetches;

	if (access(PM_TEST, W_OK))
		SKIP(return, NO_SUSPEND);
	if (!has_l2_counters())
		SKIP(return, NO_L2);
	reads = open_signal(SIG_l2c_data_read_access, SELF);
	fetches = open_signal(SIG_l2c_inst_access, SYSTEM);
	pulse_everything();
	suspend_and_resume(_metadata);
	pulse_everything();
	EXPECT_EQ(2 * pulses_for(SIG_l2c_data_read_access), count(reads));
	EXPECT_EQ(2 * pulses_for(SIG_l2c_inst_access), count(fetches));
}

TEST_SIGNAL(user_access_stays_off, SIGILL)
{
	if (!access(PM_TEST, W_OK))
		suspend_and_resume(_metadata);
	read_a_counter();
}

TEST(the_clocks_go_on_at_their_old_rate)
{
	int cycles, clock;
	double cycles_rate, clock_rate;
	struct reading before, after;

	if (access(PM_TEST, W_OK))
		SKIP(return, NO_SUSPEND);
	cycles = open_signal(SIG_cpu_cycles, SYSTEM);
	clock = open_signal(has_mc() ? SIG_mc_clock : SIG_inst_retired, SYSTEM);
	spin(100 * MS);
	before = read_event(clock);
	clock_rate = (double)before.value / before.enabled;
	cycles_rate = (double)count(cycles) / before.enabled;

	suspend_and_resume(_metadata);
	before = read_event(clock);
	EXPECT_LT(before.value, clock_rate * before.enabled);
	EXPECT_LT(count(cycles), cycles_rate * before.enabled);
	command(cycles, PERF_EVENT_IOC_RESET, 0);
	spin(100 * MS);
	after = read_event(clock);
	EXPECT_WITHIN(after.value - before.value,
		      clock_rate * (after.enabled - before.enabled), 10);
	EXPECT_WITHIN(count(cycles), cycles_rate * (after.enabled - before.enabled), 10);
}

/* An overflow that is pending at resume is replayed from a tasklet, with no registers. */
TEST_F_TIMEOUT(slow, sampling_goes_on_through_many_suspends, 3600)
{
	int suspends = strtol(getenv("SUSPENDS") ?: "", NULL, 0) ?: 20;

	if (access(PM_TEST, W_OK))
		SKIP(return, NO_SUSPEND);
	write_text(PM_TEST_DELAY, "0");
	write_text(PM_TEST, "platform");
	for (int i = 0; i < suspends; i++) {
		struct perf_event_attr attr = by_period(SIG_cpu_cycles, 9000 + i * 1237 % 7000);
		struct sampler sampler = open_sampler(attr, SYSTEM);
		struct sample sample;
		uint64_t resumed;

		write_text("/sys/power/state", "freeze");
		resumed = count(sampler.fd);
		command(sampler.fd, PERF_EVENT_IOC_DISABLE, 0);
		drain(&sampler);
		command(sampler.fd, PERF_EVENT_IOC_ENABLE, 0);
		spin(3 * MS);
		EXPECT_GT(count(sampler.fd), resumed);
		EXPECT_TRUE(next_sample(&sampler, &sample));
		close_sampler(&sampler);
	}
	write_text(PM_TEST, "none");
}

TEST_HARNESS_MAIN
