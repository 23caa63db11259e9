/* SPDX-License-Identifier: GPL-2.0 */
/* What every test program includes. Each test runs in a process of its own. */
#ifndef TEST_H
#define TEST_H

#include "../../kselftest_harness.h"

#include "board.h"
#include "ring.h"
#include "work.h"

/*
 * The next four are for figures that vary from boot to boot. When SOAK is set, each also prints
 * its figure and its limit, from which "make soak" works out how much room it has.
 */
static inline void log_for_soak(int line, const char *figure, double value, const char *bound,
				double limit)
{
	if (getenv("SOAK") && *getenv("SOAK"))
		printf("# soak line-%d %s %g %s %g\n", line, figure, value, bound, limit);
	/* A test's process ends without flushing. */
	fflush(stdout);
}

#define EXPECT_AT_LEAST(seen, least)	EXPECT_TRUE(is_bounded(__LINE__, #seen, seen, least, false))
#define EXPECT_AT_MOST(seen, most)	EXPECT_TRUE(is_bounded(__LINE__, #seen, seen, most, true))

static inline bool is_bounded(int line, const char *what, double seen, double bound, bool upper)
{
	bool holds = upper ? seen <= bound : seen >= bound;

	if (!holds)
		printf("# line %d: %s is %.2f, %s %g\n", line, what, seen, upper ? "over" : "under",
		       bound);
	log_for_soak(line, "value", seen, upper ? "most" : "least", bound);
	return holds;
}

#define EXPECT_WITHIN(seen, expected, percent) \
	EXPECT_TRUE(is_within(__LINE__, #seen, seen, expected, percent))

static inline bool is_within(int line, const char *what, double seen, double expected,
			     double percent)
{
	bool holds = seen >= expected * (1 - percent / 100) &&
		     seen <= expected * (1 + percent / 100);

	if (!holds)
		printf("# line %d: %s is %.2f, not %.2f within %g%%\n", line, what, seen, expected,
		       percent);
	log_for_soak(line, "error", expected ? 100 * (seen / expected - 1) : seen, "limit",
		     percent);
	return holds;
}

/*
 * Shares, in percent, that may be so many points apart. A small share gets half its own size
 * at most, or a profile with no samples there would pass.
 */
#define EXPECT_SHARE(seen, truth, points) \
	EXPECT_TRUE(is_near(__LINE__, #seen, seen, truth, points))

static inline bool is_near(int line, const char *what, double seen, double truth, double points)
{
	bool near;

	if (truth && points > truth / 2)
		points = truth / 2;
	near = seen >= truth - points && seen <= truth + points;
	printf("# line %d: %s is %.1f%%, %s the truth %.1f%%\n", line, what, seen,
	       near ? "near" : "far from", truth);
	log_for_soak(line, "error", seen - truth, "limit", points);
	return near;
}

#define NOBODY		65534
#define NO_BOARD	"needs the emulated board"
#define NO_MC		"this chip has no memory-controller counters"
#define NO_L2		"this chip's L2 has no working counters of its own"
#define NO_GAUGE	"this chip has no gauge"
#define NO_INTERRUPT	"needs the overflow interrupt; sampling runs from the timer here"

/* TEST_F(muted, ...): on the emulated board, with only pulses counted. */
FIXTURE(muted) {};

FIXTURE_SETUP(muted)
{
	if (!control)
		SKIP(return, NO_BOARD);
	poke(control, CONTROL_MUTE, 1);
}

FIXTURE_TEARDOWN(muted)
{
	if (control)
		poke(control, CONTROL_MUTE, 0);
}

/* TEST_F(pulsed, ...): the same, where any event can be sampled. */
FIXTURE(pulsed) {};

FIXTURE_SETUP(pulsed)
{
	if (!control)
		SKIP(return, NO_BOARD);
	if (!samples_by_interrupt())
		SKIP(return, NO_INTERRUPT);
	poke(control, CONTROL_MUTE, 1);
}

FIXTURE_TEARDOWN(pulsed)
{
	if (control)
		poke(control, CONTROL_MUTE, 0);
}

/* TEST_F(emulated, ...): on the emulated board, with its models running. */
FIXTURE(emulated) {};

FIXTURE_SETUP(emulated)
{
	if (!control)
		SKIP(return, NO_BOARD);
}

FIXTURE_TEARDOWN(emulated) {}

/* TEST_F_TIMEOUT(slow, ..., SECONDS): on any board, for longer than the harness's 30 s. */
FIXTURE(slow) {};
FIXTURE_SETUP(slow) {}
FIXTURE_TEARDOWN(slow) {}

#endif
