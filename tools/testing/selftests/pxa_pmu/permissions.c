// SPDX-License-Identifier: GPL-2.0
/* An unprivileged user gets what perf_event_paranoid allows, and no more. */
#include "lib/test.h"

FIXTURE(paranoid) {
	long before;
};

FIXTURE_VARIANT(paranoid) {
	int level;
};

FIXTURE_VARIANT_ADD(paranoid, minus_one) { -1 };
FIXTURE_VARIANT_ADD(paranoid, zero) { 0 };
FIXTURE_VARIANT_ADD(paranoid, one) { 1 };
FIXTURE_VARIANT_ADD(paranoid, two) { 2 };

FIXTURE_SETUP(paranoid)
{
	self->before = read_number(PARANOID);
	write_number(PARANOID, variant->level);
	ASSERT_EQ(0, setresuid(NOBODY, NOBODY, 0));
}

FIXTURE_TEARDOWN(paranoid)
{
	ASSERT_EQ(0, setresuid(0, 0, 0));
	write_number(PARANOID, self->before);
}

TEST_F(paranoid, what_may_be_opened)
{
	struct perf_event_attr cycles = signal_attr(SIG_cpu_cycles);
	struct perf_event_attr own_samples = by_period(SIG_cpu_cycles, MS);

	own_samples.exclude_kernel = 1;
	EXPECT_EQ(0, open_error(own_samples, SELF, ALONE));
	EXPECT_EQ(EACCES, open_error(own_samples, 1, ALONE));
	EXPECT_EQ(variant->level <= 0 ? 0 : EACCES, open_error(own_samples, SYSTEM, ALONE));
	EXPECT_EQ(variant->level <= 1 ? 0 : EACCES, open_error(cycles, SELF, ALONE));
	EXPECT_EQ(variant->level <= 0 ? 0 : EACCES, open_error(cycles, SYSTEM, ALONE));
	if (!has_mc())
		return;
	EXPECT_EQ(variant->level <= 0 ? 0 : EACCES, open_error(mc_attr(0), SYSTEM, ALONE));
	EXPECT_NE(0, open_error(mc_attr(0), SELF, ALONE));
}

TEST_HARNESS_MAIN
