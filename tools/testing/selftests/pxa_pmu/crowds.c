// SPDX-License-Identifier: GPL-2.0
/* Scaled counts stay true with far more events, and tasks, than counters. */
#include <sys/resource.h>

#include "lib/test.h"

#define INTERVAL	PMUS "pxa_core/perf_event_mux_interval_ms"
#define EVENTS		1000
#define TASKS		200

FIXTURE(fast_rotation) {
	long before;
};

FIXTURE_SETUP(fast_rotation)
{
	self->before = read_number(INTERVAL);
	if (is_flavour("debug"))
		SKIP(return, "a debug kernel spends its time rotating, so the work is not steady");
	write_number(INTERVAL, 1);
}

FIXTURE_TEARDOWN(fast_rotation)
{
	write_number(INTERVAL, self->before);
}

static uint64_t rate_since(int fd, struct reading start)
{
	struct reading end = read_event(fd);

	return scaled((struct reading){ end.value - start.value, MS, end.running - start.running });
}

TEST_F_TIMEOUT(fast_rotation, a_thousand_system_wide_events, 120)
{
	struct perf_event_attr attr = signal_attr(SIG_cpu_cycles);
	static struct reading starts[EVENTS + 1];
	static int fds[EVENTS + 1];
	uint64_t true_rate;

	ASSERT_EQ(0, setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 2 * EVENTS, 2 * EVENTS }));
	for (int i = 0; i <= EVENTS; i++) {
		attr.pinned = !i;
		fds[i] = must_open(attr, SYSTEM, ALONE);
	}
	for (int i = 0; i <= EVENTS; i++)
		starts[i] = read_event(fds[i]);
	spin_for(2 * EVENTS * MS + 100 * MS);

	true_rate = rate_since(fds[0], starts[0]);
	for (int i = 1; i <= EVENTS; i++)
		EXPECT_WITHIN(rate_since(fds[i], starts[i]), true_rate, 5);
}

TEST_F_TIMEOUT(fast_rotation, two_hundred_tasks_with_eight_events, 120)
{
	struct perf_event_attr attr = signal_attr(SIG_cpu_cycles);
	int fds[8], all_cycles;

	attr.pinned = 1;
	all_cycles = must_open(attr, SYSTEM, ALONE);
	for (int i = 0; i < 8; i++) {
		attr = signal_attr(i % 2 ? SIG_inst_retired : SIG_cpu_cycles);
		attr.inherit = 1;
		fds[i] = must_open(attr, SELF, ALONE);
	}
	for (int i = 0; i < TASKS; i++) {
		if (!must_fork()) {
			spin(12 * MS);
			_exit(0);
		}
	}
	while (wait(NULL) > 0)
		;
	for (int i = 0; i < 8; i++) {
		struct reading reading = read_event(fds[i]);

		EXPECT_LT(reading.running, reading.enabled);
		EXPECT_WITHIN(scaled(reading), i % 2 ? TASKS * 12 * MS : count(all_cycles), 5);
	}
}

TEST_HARNESS_MAIN
