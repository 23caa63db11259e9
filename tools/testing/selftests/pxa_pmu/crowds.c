// SPDX-License-Identifier: GPL-2.0
/* Scaled counts stay true with far more events, and tasks, than counters. */
#include <sys/resource.h>

#include "lib/test.h"

#define EVENTS		1000
#define SHARERS		8
#define TASKS		200
#define TURN_MS		PMUS "pxa_core/perf_event_mux_interval_ms"

FIXTURE(steady) {};

FIXTURE_SETUP(steady)
{
	if (is_flavour("debug"))
		SKIP(return, "a debug kernel spends its time rotating, so the work is not steady");
}

FIXTURE_TEARDOWN(steady)
{
	write_number(TURN_MS, 1);
}

/* All the events need PMN0, which eight can share, so their sum is eight times the true count. */
TEST_F_TIMEOUT(steady, a_thousand_system_wide_events, 120)
{
	struct perf_event_attr attr = signal_attr(SIG_inst_retired), pinned = cycles_on(0);
	uint64_t turn_ms = 3200 / core_mhz() + 0.5, duration = 1.1 * EVENTS * turn_ms * MS;
	static struct reading readings[EVENTS];
	uint64_t total = 0, time = 0;
	static int fds[EVENTS];
	int blocker;

	ASSERT_EQ(0, setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 2 * EVENTS, 2 * EVENTS }));
	/*
	 * With so many events, the perf core takes 400,000 cycles to rotate them, and those that
	 * come first see one rotation more than the others. So make a time slice eight times that
	 * long.
	 */
	write_number(TURN_MS, turn_ms);
	/*
	 * Opening and reading are not steady work, so a pinned event holds the counter meanwhile.
	 */
	pinned.pinned = 1;
	blocker = must_open(pinned, SYSTEM, ALONE);
	for (int i = 0; i < EVENTS; i++)
		fds[i] = must_open(attr, SYSTEM, ALONE);
	command(blocker, PERF_EVENT_IOC_DISABLE, 0);
	spin_for(duration);
	command(blocker, PERF_EVENT_IOC_ENABLE, 0);

	for (int i = 0; i < EVENTS; i++) {
		readings[i] = read_event(fds[i]);
		total += readings[i].value;
		time += readings[i].running;
	}
	total /= SHARERS;
	time /= SHARERS;
	EXPECT_WITHIN(time, duration, 1);
	for (int i = 0; i < EVENTS; i++) {
		readings[i].enabled = time;
		EXPECT_WITHIN(scaled(readings[i]), total, 5);
	}
}

/* Each task runs a known loop, and then stops or exits. */
static void check_a_crowd_of_tasks(struct __test_metadata *_metadata, bool exited)
{
	struct perf_event_attr attr = signal_attr(SIG_cpu_cycles);
	int fds[8], ready[2], gate[2], all_cycles;
	pid_t tasks[TASKS];
	char none;

	ASSERT_EQ(0, pipe(ready) || pipe(gate));
	attr.pinned = 1;
	attr.disabled = 1;
	all_cycles = must_open(attr, SYSTEM, ALONE);
	for (int i = 0; i < 8; i++) {
		attr = i % 2 ? signal_attr(SIG_inst_retired) : cycles_on(0);
		attr.inherit = 1;
		attr.disabled = 1;
		fds[i] = must_open(attr, SELF, ALONE);
	}
	for (int i = 0; i < TASKS; i++) {
		tasks[i] = must_fork();
		if (!tasks[i]) {
			close(gate[1]);
			close(ready[1]);
			if (read(gate[0], &none, 1))
				_exit(1);
			spin(12 * MS);
			if (!exited)
				raise(SIGSTOP);
			_exit(0);
		}
	}
	/* Forking stalls far more than the loop does, so counting starts once all tasks wait. */
	close(ready[1]);
	ASSERT_EQ(0, read(ready[0], &none, 1));
	for (int i = 0; i < 8; i++)
		command(fds[i], PERF_EVENT_IOC_ENABLE, 0);
	command(all_cycles, PERF_EVENT_IOC_ENABLE, 0);
	close(gate[1]);
	for (int i = 0; i < TASKS; i++)
		ASSERT_EQ(tasks[i], waitpid(tasks[i], NULL, WUNTRACED));
	for (int i = 0; i < 8; i++) {
		struct reading reading = read_event(fds[i]);

		EXPECT_LT(reading.running, reading.enabled);
		if (i % 2 == 0) {
			EXPECT_WITHIN(scaled(reading), count(all_cycles), 5);
			continue;
		}
		/*
		 * The count also has the kernel's instructions, which add 5% with Debian's
		 * options.
		 */
		EXPECT_AT_LEAST(scaled(reading), 0.95 * TASKS * 12 * MS);
		EXPECT_AT_MOST(scaled(reading), 1.10 * TASKS * 12 * MS);
	}
	for (int i = 0; i < TASKS && !exited; i++) {
		kill(tasks[i], SIGCONT);
		EXPECT_EQ(0, wait_for(tasks[i]));
	}
}

TEST_F_TIMEOUT(steady, two_hundred_tasks_with_eight_events, 120)
{
	check_a_crowd_of_tasks(_metadata, false);
}

TEST_F_TIMEOUT(steady, two_hundred_tasks_that_have_exited, 120)
{
	if (!kernel_is(6, 1, 195) && !kernel_is(6, 12, 0))
		SKIP(return, "this kernel may forget an exiting task's last wait for a counter");
	check_a_crowd_of_tasks(_metadata, true);
}

TEST_HARNESS_MAIN
