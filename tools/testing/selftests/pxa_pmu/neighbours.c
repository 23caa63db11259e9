// SPDX-License-Identifier: GPL-2.0
/* Whatever an ordinary user does with events of their own, others' profiles stay right. */
#include <sys/prctl.h>

#include "lib/profile.h"
#include "lib/test.h"

/* The level that lets users sample their own programs, as mainline's default does. */
#define USERS_MAY_SAMPLE	2
/* At 200 MHz, 4,000 samples a second use up the throttle's whole CPU budget. */
#define OWN_HZ			(is_flavour("debug") || is_slow_cpu() ? 1000 : 4000)

FIXTURE(neighbour) {
	long paranoid;
};

FIXTURE_SETUP(neighbour)
{
	self->paranoid = read_number(PARANOID);
	write_number(PARANOID, USERS_MAY_SAMPLE);
	/* On a real board, the first call measures the clock, which the neighbour may not do. */
	core_mhz();
}

FIXTURE_TEARDOWN(neighbour)
{
	write_number(PARANOID, self->paranoid);
}

/* Another user opens the event, and calls @step with it until killed. */
static pid_t start_neighbour(struct perf_event_attr attr, void (*step)(int fd))
{
	pid_t child = must_fork();
	int fd;

	if (child)
		return child;
	if (setuid(NOBODY))
		_exit(1);
	fd = must_open(user(attr), SELF, ALONE);
	for (;;)
		step(fd);
}

static void stop_neighbour(struct __test_metadata *_metadata, pid_t neighbour)
{
	kill(neighbour, SIGKILL);
	/* An exit status would mean that the neighbour gave up before it was killed. */
	EXPECT_EQ(-1, wait_for(neighbour));
}

static struct sampler open_disabled(struct perf_event_attr attr)
{
	attr.disabled = 1;
	return open_sampler(attr, SYSTEM);
}

static void expect_rate_kept(struct __test_metadata *_metadata, struct perf_event_attr attr,
			     void (*step)(int fd), int percent)
{
	int khz = OWN_HZ / 1000;
	pid_t neighbour = start_neighbour(attr, step);
	struct sampler fixed, paced;
	struct profile profile;
	uint64_t ns;

	usleep(30000);
	fixed = open_disabled(by_period(or_cycles(SIG_inst_retired), MS));
	paced = open_disabled(by_frequency(SIG_cpu_cycles, OWN_HZ));
	/* Keep the neighbour from running between the clock readings and the prctl() calls. */
	run_alone();
	ns = now_ns();
	prctl(PR_TASK_PERF_EVENTS_ENABLE);
	usleep(1000000 / khz);
	prctl(PR_TASK_PERF_EVENTS_DISABLE);
	ns = now_ns() - ns;
	stop_neighbour(_metadata, neighbour);

	profile = take_profile(&fixed);
	/* A timer also weighs the time for which each ioctl pauses the counters. */
	if (!samples_by_interrupt())
		profile.count = cycles_in(ns);
	EXPECT_AT_LEAST(profile.samples, 20);
	/* The last period is unfinished. */
	EXPECT_WITHIN(profile.all_weight, profile.count, percent + 100.0 / profile.samples);
	EXPECT_WITHIN(finish(&paced).samples, (double)khz * ns / MS, percent);
	close_sampler(&paced);
}

#define STEP	4000

static void compute(int fd)
{
	spin(STEP);
}

TEST_F(neighbour, with_a_period_of_one)
{
	struct perf_event_attr attr = by_period(SIG_cpu_cycles, 1);

	attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
	attr.exclude_callchain_kernel = 1;
	expect_rate_kept(_metadata, attr, compute, 5);
}

static void set_period_or_frequency_to_one(int fd)
{
	command(fd, PERF_EVENT_IOC_PERIOD, (unsigned long)&(uint64_t){ 1 });
	spin(STEP);
}

TEST_F(neighbour, that_sets_its_period_again_and_again)
{
	expect_rate_kept(_metadata, by_period(SIG_cpu_cycles, 1000),
			 set_period_or_frequency_to_one, 5);
}

/* The period for branches grows from 1 in a burst of samples, however low the frequency. */
TEST_F(neighbour, that_sets_its_frequency_again_and_again)
{
	expect_rate_kept(_metadata, by_frequency(or_cycles(SIG_branch_retired), 1),
			 set_period_or_frequency_to_one, 5);
}

static void use_the_other_ioctls(int fd)
{
	command(fd, PERF_EVENT_IOC_DISABLE, 0);
	command(fd, PERF_EVENT_IOC_RESET, 0);
	command(fd, rand() % 2 ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_REFRESH, 1);
	spin(STEP);
}

TEST_F(neighbour, that_stops_and_starts_again_and_again)
{
	expect_rate_kept(_metadata, by_period(SIG_cpu_cycles, 1), use_the_other_ioctls, 5);
}

static void open_another(int unused)
{
	int fd = must_open(user(by_period(SIG_cpu_cycles, 1)), SELF, ALONE);

	spin(STEP);
	close(fd);
}

/*
 * Each new event cuts the timer's slot short. Whether a cut slot has had its expiry is chance, and
 * the time that the expiry itself takes is then in no slot. On a debug kernel each close() sleeps,
 * so that the work comes in bursts, whose frequency is less exact.
 */
TEST_F(neighbour, that_opens_new_events_again_and_again)
{
	expect_rate_kept(_metadata, by_frequency(SIG_cpu_cycles, 1), open_another,
			 samples_by_interrupt() && !is_flavour("debug") ? 5 : 12);
}

static void nap(int fd)
{
	spin(cycles_in(20000 + rand() % 100000));
	usleep(100 + rand() % 200);
}

/* Our own weights, in percent of our count, beside a neighbour that naps with this event open. */
static double weights_beside(struct __test_metadata *_metadata, struct perf_event_attr attr)
{
	pid_t neighbour = start_neighbour(attr, nap);
	struct sampler sampler = open_sampler(by_frequency(SIG_cpu_cycles, OWN_HZ), SELF);
	struct totals totals;
	double percent;

	spin_for(4000ULL * MS);
	totals = finish(&sampler);
	percent = 100.0 * totals.weight / count(sampler.fd);
	/* No sample may get a whole slot of the neighbour's. A debug kernel has long latencies. */
	if (!is_flavour("debug"))
		EXPECT_LT(totals.heaviest, cycles_in(15 * 1000ULL * MS / OWN_HZ));
	close_sampler(&sampler);
	stop_neighbour(_metadata, neighbour);
	return percent;
}

/*
 * Both events use one timer, and the neighbour needs only far longer slots than we do. Timer
 * samples also weigh the thousands of switches back to us, so the baseline is a run beside the
 * same neighbour with no samples.
 */
TEST_F(neighbour, that_naps_while_it_samples_slowly)
{
	double truth = weights_beside(_metadata, attr_of(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY));

	EXPECT_WITHIN(weights_beside(_metadata, by_frequency(SIG_cpu_cycles, OWN_HZ / 20)), truth,
		      5);
	EXPECT_WITHIN(weights_beside(_metadata, by_frequency(SIG_cpu_cycles, 1000)), truth, 5);
	/* The switches take a larger part of a slower CPU's time, so only this case has a limit. */
	if (chip == KIRKWOOD && core_mhz() >= 1200 && !is_flavour("debug"))
		EXPECT_WITHIN(truth, 100, 10);
}

TEST_HARNESS_MAIN
