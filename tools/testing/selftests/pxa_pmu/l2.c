// SPDX-License-Identifier: GPL-2.0
/* Kirkwood's two L2 counters, which belong to pxa_core but never stop. */
#include <sched.h>

#include "lib/chase.h"
#include "lib/test.h"

#define KIB	1024
#define READS	SIG_l2c_data_read_access
#define MISSES	SIG_l2c_data_read_miss
#define FETCHES	SIG_l2c_inst_access

FIXTURE(l2) {};

FIXTURE_SETUP(l2)
{
	if (!has_l2_counters())
		SKIP(return, NO_L2);
}

FIXTURE_TEARDOWN(l2) {}

FIXTURE(muted_l2) {};

FIXTURE_SETUP(muted_l2)
{
	if (!control || !has_l2_counters())
		SKIP(return, "%s", control ? NO_L2 : NO_BOARD);
	poke(control, CONTROL_MUTE, 1);
}

FIXTURE_TEARDOWN(muted_l2)
{
	if (control)
		poke(control, CONTROL_MUTE, 0);
}

/* The first of two events takes the first counter. */
TEST_F(muted_l2, every_event_on_both_counters)
{
	for (int i = 0; i < NR_L2_ROWS; i++) {
		const struct row *rows[] = { &l2_rows[i], &l2_rows[(i + 5) % NR_L2_ROWS] };
		int fds[2];

		for (int n = 0; n < 2; n++)
			fds[n] = must_open(row_attr(rows[n]), SELF, ALONE);
		pulse_everything();
		for (int n = 0; n < 2; n++) {
			EXPECT_EQ(pulses_for(rows[n]->signal), count(fds[n]))
				TH_LOG("%s on counter %d", rows[n]->name, n);
			close(fds[n]);
		}
	}
}

/* Nothing else uses the counter, so it runs on by itself in the gaps. */
TEST_F(muted_l2, nothing_is_counted_while_disabled_or_switched_out)
{
	int fd = open_signal(READS, SELF);
	pid_t child;

	pulse(READS, 1);
	command(fd, PERF_EVENT_IOC_DISABLE, 0);
	pulse(READS, 20);
	command(fd, PERF_EVENT_IOC_ENABLE, 0);
	pulse(READS, 300);
	child = must_fork();
	if (!child) {
		pulse(READS, 4000);
		_exit(0);
	}
	wait_for(child);
	pulse(READS, 50000);
	EXPECT_EQ(50301, count(fd));
}

TEST_F(muted_l2, a_task_its_family_and_the_system_share_a_counter)
{
	struct perf_event_attr attr = signal_attr(READS);
	int own = must_open(attr, SELF, ALONE), all = must_open(attr, SYSTEM, ALONE), family;
	int other = open_signal(MISSES, SYSTEM);
	pid_t child;

	attr.inherit = 1;
	family = must_open(attr, SELF, ALONE);
	child = must_fork();
	for (int i = 0; i < 20; i++) {
		pulse(READS, child ? 1 : UINT32_MAX);
		pulse(MISSES, 1);
		usleep(1000);
	}
	if (!child)
		_exit(0);
	wait_for(child);
	EXPECT_EQ(20, count(own));
	EXPECT_EQ(20ULL << 32, count(family));
	EXPECT_EQ(20ULL << 32, count(all));
	EXPECT_EQ(40, count(other));
}

TEST_F(muted_l2, a_group_of_six)
{
	static const enum board_signal signals[] = {
		READS, SIG_cpu_cycles, SIG_inst_retired, MISSES, SIG_itlb_miss, SIG_dtlb_miss,
	};
	int fds[ARRAY_SIZE(signals)];

	for (int i = 0; i < ARRAY_SIZE(signals); i++) {
		fds[i] = must_open(signal_attr(signals[i]), SELF, i ? fds[0] : ALONE);
		pulse_everything();
		usleep(100);
	}
	EXPECT_EQ(EINVAL, open_error(signal_attr(FETCHES), SELF, fds[0]));
	for (int i = 0; i < ARRAY_SIZE(signals); i++)
		EXPECT_EQ((ARRAY_SIZE(signals) - i) * pulses_for(signals[i]), count(fds[i]));
}

/* The driver stops a core counter for this last read, but an L2 counter runs on. */
TEST_F(muted_l2, a_carry_between_the_two_words)
{
	for (int i = 0; i < 2 * 3; i++) {
		int other = i / 3 ? open_signal(MISSES, SYSTEM) : -1;
		int fd = open_signal(i / 3 ? FETCHES : MISSES, SYSTEM);

		pulse(i / 3 ? FETCHES : MISSES, UINT32_MAX);
		poke(control, CONTROL_PULSE_AT_READ, 1 + i % 3);
		command(fd, PERF_EVENT_IOC_DISABLE, 0);
		EXPECT_LE(count(fd) - UINT32_MAX, 1);
		close(fd);
		close(other);
	}
}

TEST_F(muted_l2, three_events_are_multiplexed)
{
	static const enum board_signal signals[] = { READS, MISSES, FETCHES };
	const int rounds = 2000;
	int fds[3];

	for (int i = 0; i < 3; i++)
		fds[i] = open_signal(signals[i], SELF);
	for (int round = 0; round < rounds; round++) {
		for (int i = 0; i < 3; i++)
			pulse(signals[i], 1 << 4 * i);
		spin(cycles_in(MS / 20));
	}
	for (int i = 0; i < 3; i++) {
		struct reading reading = read_event(fds[i]);

		EXPECT_WITHIN(reading.running, reading.enabled * 2 / 3, 5);
		EXPECT_WITHIN(scaled(reading), rounds << 4 * i, 3);
	}
}

static struct perf_event_attr llc_loads(int result)
{
	return attr_of(PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_LL | result << 16);
}

/* Returns the percentage of its loads that miss L2. */
static double chase(struct __test_metadata *_metadata, size_t bytes)
{
	void *ring = new_ring(bytes), *pointer = follow_pointers(ring, CHASE_LOADS);
	int loads = must_open(llc_loads(PERF_COUNT_HW_CACHE_RESULT_ACCESS), SELF, ALONE);
	int misses = must_open(llc_loads(PERF_COUNT_HW_CACHE_RESULT_MISS), SELF, loads);
	double percent;

	follow_pointers(pointer, CHASE_LOADS);
	command(loads, PERF_EVENT_IOC_DISABLE, 0);
	/* A real chip's L1 keeps a few of the lines, and its page-table walks may add reads. */
	EXPECT_WITHIN(count(loads), CHASE_LOADS, control ? 2 : 100);
	percent = 100.0 * count(misses) / count(loads);
	TH_LOG("%.1f%% of %llu loads miss in %zu KiB", percent, count(loads), bytes / KIB);
	close(misses);
	close(loads);
	free(ring);
	return percent;
}

TEST_F(l2, a_chase_misses_only_if_it_does_not_fit)
{
	EXPECT_LT(chase(_metadata, 96 * KIB), 10);
	EXPECT_GT(chase(_metadata, 4096 * KIB), 80);
}

/* In the model, each fetch that misses L1 reaches L2. Only the PMN pauses while perf switches. */
TEST_F(l2, a_task_switch_adds_some_of_perf_s_own_work)
{
	const int switches = 100;
	int in_l1, in_l2;
	double surplus;
	pid_t other;

	if (!control)
		SKIP(return, NO_BOARD);
	run_alone();
	other = must_fork();
	while (!other)
		sched_yield();
	in_l1 = open_signal(SIG_icache_read_miss, SELF);
	in_l2 = must_open(signal_attr(FETCHES), SELF, in_l1);
	command(in_l1, PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP);
	for (int i = 0; i < switches; i++)
		sched_yield();
	command(in_l1, PERF_EVENT_IOC_DISABLE, 0);
	kill(other, SIGKILL);
	wait_for(other);
	surplus = ((double)count(in_l2) - count(in_l1)) / switches;
	TH_LOG("%.0f fetches a switch, beside the PMN's %llu", surplus, count(in_l1) / switches);
	EXPECT_GT(surplus, 0);
	EXPECT_LT(surplus, count(in_l1) / switches);
}

TEST_HARNESS_MAIN
