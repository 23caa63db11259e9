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
	EXPECT_EQ(has_mc(), timer_is_armed("look_at_counters"));
	close_sampler(&sampler);
	close(clock);
	sleep(1);

	before = accesses();
	sleep(15);
	spin(20 * MS);
	EXPECT_EQ(before, accesses());
	EXPECT_FALSE(timer_is_armed("look_at_counters"));
	EXPECT_FALSE(timer_is_armed("pxa_timer_expired"));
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

/* In this order cycles is pushed along three times. That must happen once only. */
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

TEST_HARNESS_MAIN
