// SPDX-License-Identifier: GPL-2.0
/* Core counts: their size, whose they are, and how events share the counters. */
#include <sys/mman.h>

#include "lib/test.h"

#define SIGNAL	SIG_inst_retired

/* Return the smallest count of several tries, which is one that no interrupt added to. */
static uint64_t instructions_in_spin(int fd, uint32_t length)
{
	uint64_t least = UINT64_MAX;

	for (int try = 0; try < 8; try++) {
		uint64_t before = count(fd), taken;

		spin(length);
		taken = count(fd) - before;
		least = taken < least ? taken : least;
	}
	return least;
}

TEST(a_loop_of_known_length)
{
	/* A loop of twice this length fits between two ticks at any clock rate. */
	uint32_t length = 200000;

	for (pid_t whom = SYSTEM; whom <= SELF; whom++) {
		int fd = open_signal(SIG_inst_retired, whom);

		EXPECT_WITHIN(instructions_in_spin(fd, 2 * length) -
			      instructions_in_spin(fd, length), length, 0.1);
		close(fd);
	}
}

TEST_F(muted, a_carry_between_the_two_words)
{
	for (int i = 0; i < 4 * 3; i++) {
		int fd = must_open(cycles_on(i / 3), SYSTEM, ALONE);
		uint64_t seen, before = UINT32_MAX - peek(control, CONTROL_LOW_WORD(i / 3));

		pulse(SIG_cpu_cycles, before);
		poke(control, CONTROL_PULSE_AT_READ, 1 + i % 3);
		seen = count(fd);
		EXPECT_GE(seen, before);
		EXPECT_LE(seen, before + 1);
		EXPECT_EQ(before + 1, count(fd));
		close(fd);
	}
}

TEST_F(muted, counts_have_64_bits)
{
	int fd = open_signal(SIGNAL, SELF);

	for (int i = 0; i < 1000; i++)
		pulse(SIGNAL, UINT32_MAX);
	usleep(1000);
	EXPECT_EQ(1000ULL * UINT32_MAX, count(fd));
}

TEST_F(muted, enable_disable_and_reset)
{
	struct perf_event_attr attr = signal_attr(SIGNAL);
	int fd;

	attr.disabled = 1;
	fd = must_open(attr, SELF, ALONE);
	pulse(SIGNAL, 1);
	command(fd, PERF_EVENT_IOC_ENABLE, 0);
	pulse(SIGNAL, 20);
	command(fd, PERF_EVENT_IOC_DISABLE, 0);
	pulse(SIGNAL, 300);
	command(fd, PERF_EVENT_IOC_ENABLE, 0);
	pulse(SIGNAL, 4000);
	EXPECT_EQ(4020, count(fd));
	pulse(SIGNAL, 50000);
	command(fd, PERF_EVENT_IOC_RESET, 0);
	pulse(SIGNAL, 600000);
	EXPECT_EQ(600000, count(fd));
}

TEST_F(muted, own_inherited_and_system_wide)
{
	struct perf_event_attr attr = signal_attr(SIG_cpu_cycles);
	int own = must_open(attr, SELF, ALONE), all = must_open(attr, SYSTEM, ALONE), family;
	pid_t child;

	attr.inherit = 1;
	family = must_open(attr, SELF, ALONE);
	child = must_fork();
	for (int i = 0; i < 50; i++) {
		pulse(SIG_cpu_cycles, child ? 1 : 1000);
		usleep(1000);
	}
	if (!child)
		_exit(0);
	wait_for(child);
	EXPECT_EQ(50, count(own));
	EXPECT_EQ(50050, count(family));
	EXPECT_EQ(50050, count(all));
}

TEST_F(muted, a_group_with_a_software_leader)
{
	struct perf_event_attr attr = attr_of(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
	uint64_t values[4];
	int leader;

	attr.read_format = PERF_FORMAT_GROUP;
	attr.disabled = 1;
	leader = must_open(attr, SELF, ALONE);
	must_open(signal_attr(SIG_cpu_cycles), SELF, leader);
	must_open(signal_attr(SIG_inst_retired), SELF, leader);
	pulse_everything();
	command(leader, PERF_EVENT_IOC_ENABLE, 0);
	pulse_everything();
	ASSERT_EQ(sizeof(values), read(leader, values, sizeof(values)));
	EXPECT_EQ(pulses_for(SIG_cpu_cycles), values[2]);
	EXPECT_EQ(pulses_for(SIG_inst_retired), values[3]);
}

TEST_F(muted, the_mmap_page_follows_the_count)
{
	int fd = open_signal(SIGNAL, SELF);
	struct perf_event_mmap_page *page = mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 0);

	ASSERT_TRUE(page != MAP_FAILED);
	pulse(SIGNAL, 77);
	flush_caches();
	EXPECT_EQ(77, page->offset);
	EXPECT_EQ(0, page->index);
}

/* Multiplexing must be even in a run as short as a small program's. Each event needs PMN0. */
TEST(three_events_are_multiplexed)
{
	const struct perf_event_attr attrs[] = {
		signal_attr(SIG_inst_retired), cycles_on(0), signal_attr(SIG_dcache_read_hit),
	};
	/* The run has many time slices, so that the partial ones at its ends weigh little. */
	const uint32_t instructions = 88 * MS;
	struct reading readings[3];
	double share = 0;
	int fds[3];

	for (int i = 0; i < 3; i++)
		fds[i] = must_open(attrs[i], SELF, ALONE);
	spin(instructions);
	for (int i = 0; i < 3; i++)
		readings[i] = read_event(fds[i]);
	for (int i = 0; i < 3; i++) {
		share += (double)readings[i].running / readings[i].enabled;
		EXPECT_WITHIN(readings[i].running, readings[i].enabled / 3, 10);
	}
	/* The counters pause between time slices, for 2 to 5% of a debug kernel's time. */
	EXPECT_AT_LEAST(scaled(readings[0]), 0.99 * instructions);
	EXPECT_AT_MOST(scaled(readings[0]), 1.01 * cycles_in(readings[0].enabled));
	EXPECT_WITHIN(share, 1, is_flavour("debug") ? 3 : 1);
}

TEST(a_pinned_event_keeps_its_counter)
{
	struct perf_event_attr attr = signal_attr(SIG_inst_retired);
	int rival = must_open(cycles_on(0), SELF, ALONE), pinned, second;
	struct reading reading;

	attr.pinned = 1;
	pinned = must_open(attr, SELF, ALONE);
	attr.config = cycles_on(0).config;
	second = must_open(attr, SELF, ALONE);
	spin(50 * MS);
	reading = read_event(pinned);
	EXPECT_EQ(reading.enabled, reading.running);
	EXPECT_GT(reading.value, 50 * MS);
	EXPECT_LT(count(rival), 10 * MS);
	/* End of file is how perf says that a pinned event found no room. */
	EXPECT_EQ(0, read(second, &reading, sizeof(reading)));
}

/* On a preemptible kernel, each inherited event could hold up the exit for a grace period. */
TEST_F(emulated, a_child_exits_without_waiting_for_its_events)
{
	struct perf_event_attr attr = signal_attr(SIG_cpu_cycles);
	uint64_t ns;
	pid_t child;

	/* An event that is not inherited keeps the kernel from swapping the two tasks' events. */
	must_open(attr, SELF, ALONE);
	attr.inherit = 1;
	for (int i = 0; i < 7; i++)
		must_open(attr, SELF, ALONE);
	ns = now_ns();
	child = must_fork();
	if (!child)
		_exit(0);
	EXPECT_EQ(0, wait_for(child));
	EXPECT_AT_MOST(now_ns() - ns, 80 * MS);
}

TEST_F(emulated, idle_cycles_are_as_the_hardware_counts_them)
{
	int fd = open_signal(SIG_cpu_cycles, SYSTEM);

	sleep(1);
	EXPECT_EQ(has_quirk("count-in-wfi"), count(fd) > 0.9e6 * core_mhz());
}

TEST_HARNESS_MAIN
