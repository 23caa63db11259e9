// SPDX-License-Identifier: GPL-2.0
/* What the driver must not do, by the emulated board's count of register accesses. */
#include <sched.h>

#include "lib/test.h"

#define SWITCHES	100

static uint32_t accesses(void)
{
	return peek(control, CONTROL_CP15_ACCESSES) + peek(control, CONTROL_MMIO_ACCESSES);
}

static bool timer_is_armed(const char *function)
{
	return strstr(read_text("/proc/timer_list"), function);
}

TEST_F(emulated, nothing_runs_once_the_last_event_is_closed)
{
	struct sampler sampler = open_sampler(by_period(SIG_cpu_cycles, 1), SELF);
	int clock = open_signal(has_mc() ? SIG_mc_clock : SIG_cpu_cycles, SYSTEM);
	uint32_t before;

	spin(5 * MS);
	EXPECT_EQ(has_mc(), timer_is_armed("pxa_mc_poll"));
	close_sampler(&sampler);
	close(clock);
	sleep(1);

	before = accesses();
	sleep(15);
	spin(20 * MS);
	EXPECT_EQ(before, accesses());
	EXPECT_FALSE(timer_is_armed("pxa_mc_poll"));
	EXPECT_FALSE(timer_is_armed("pxa_timer_expired"));
	EXPECT_FALSE(timer_is_armed("pxa_tick_expired"));
}

static uint32_t accesses_for_a_switch(void)
{
	uint32_t least = UINT32_MAX;

	for (int i = 0; i < SWITCHES; i++) {
		uint32_t taken = accesses();

		usleep(1000);
		taken = accesses() - taken;
		/* A debug kernel can take so long to fall asleep that it never does. */
		if (taken && taken < least)
			least = taken;
	}
	return least;
}

/* In this order, the cycles event is moved three times, but only at the first task switch. */
TEST_F(emulated, the_usual_switch_moves_no_event)
{
	uint32_t for_one;

	open_signal(SIG_cpu_cycles, SELF);
	for_one = accesses_for_a_switch();
	open_signal(SIG_inst_retired, SELF);
	open_signal(SIG_branch_retired, SELF);
	open_signal(SIG_branch_mispredicted, SELF);
	EXPECT_EQ(4, for_one);
	EXPECT_EQ(4 * for_one, accesses_for_a_switch());
}

TEST_F(emulated, a_sampler_switches_as_cheaply)
{
	must_open(by_period(or_cycles(SIG_inst_retired), 1ULL << 40), SELF, ALONE);
	EXPECT_EQ(4, accesses_for_a_switch());
}

static void compute(void)
{
	spin(cycles_in(300 * MS));
}

/* Readings of the kernel's clock, for the work with this event open. */
static double clock_reads(struct perf_event_attr attr, void (*work)(void), uint64_t *samples)
{
	struct sampler sampler = open_sampler(attr, SELF);
	uint32_t reads = peek(control, CONTROL_CLOCK_READS);

	work();
	reads = peek(control, CONTROL_CLOCK_READS) - reads;
	*samples = finish(&sampler).samples;
	close_sampler(&sampler);
	return reads;
}

/*
 * Reading the clock takes a PXA chip about 1,000 cycles. The kernel reads it at every interrupt,
 * for its random numbers. The driver reads it once, also for the timestamp, and now and then
 * twice.
 */
TEST_F(emulated, a_sample_reads_the_clock_once)
{
	uint64_t samples;
	double reads;

	if (!samples_by_interrupt())
		SKIP(return, NO_INTERRUPT);
	run_alone();
	reads = -clock_reads(by_frequency(SIG_cpu_cycles, 1), compute, &samples);
	/* A faster rate would be throttled on a slow CPU, and then every interrupt is timed. */
	reads += clock_reads(by_frequency(SIG_cpu_cycles, 1000), compute, &samples);
	EXPECT_AT_LEAST(samples, 20);
	/* Built in, perf_event_overflow() reads it once more for an event with a frequency. */
	EXPECT_AT_MOST(reads / samples - 1 - is_flavour("builtin"), 1.5);
}

static void yield_often(void)
{
	for (int i = 0; i < SWITCHES; i++)
		sched_yield();
}

/* The perf core reads the clock at a switch for any event, so one that only counts is the base. */
TEST_F(emulated, a_switch_reads_no_clock_for_the_timer)
{
	uint64_t samples;
	double reads;
	pid_t other;

	if (samples_by_interrupt())
		SKIP(return, "sampling runs from the overflow interrupt here");
	/* Give the timer time to find that the earlier tests' events have gone, and to stop. */
	sleep(2);
	run_alone();
	other = must_fork();
	while (!other)
		sched_yield();
	reads = -clock_reads(signal_attr(SIG_cpu_cycles), yield_often, &samples);
	reads += clock_reads(by_frequency(SIG_cpu_cycles, 10), yield_often, &samples);
	EXPECT_AT_MOST(reads / SWITCHES, 0.5);
	kill(other, SIGKILL);
	wait_for(other);
}

TEST_HARNESS_MAIN
