// SPDX-License-Identifier: GPL-2.0
/* :u and :k. Samples are filtered on any kernel; counts are split, or refused. */
#include <sys/mman.h>
#include <sys/syscall.h>

#include "lib/test.h"

#define CANNOT_SPLIT	"needs a kernel with forced context tracking"
#define ENTRIES		10000
#define LEAK_LIMIT	500
#define USER_HELPERS	0xffff0000

static bool can_split(void)
{
	if (control)
		return is_flavour("modes");
	return !open_error(user(signal_attr(SIG_cpu_cycles)), SELF, ALONE);
}

static void system_calls(int n)
{
	while (n--)
		syscall(SYS_getppid);
}

/* Uneven, so that no period keeps step with it. */
static void mixed_work(void)
{
	srand(168);
	for (uint64_t end = now_ns() + 300 * MS; now_ns() < end;) {
		spin(50000 + rand() % 100000);
		system_calls(30);
	}
}

/* The stack is in the user's last 16 MiB, and modules come straight after those. */
static bool is_kernel_address(uint64_t address)
{
	return address >> 24 > (uintptr_t)&address >> 24 && address / 4096 != USER_HELPERS / 4096;
}

static void expect_only(struct __test_metadata *_metadata, struct sampler *sampler,
			bool in_kernel)
{
	uint64_t weight = 0, samples = 0;
	struct sample sample;

	command(sampler->fd, PERF_EVENT_IOC_DISABLE, 0);
	while (next_sample(sampler, &sample)) {
		ASSERT_EQ(in_kernel, sample.in_kernel);
		ASSERT_EQ(in_kernel, is_kernel_address(sample.ip))
			TH_LOG("at %#llx", (unsigned long long)sample.ip);
		weight += sample.weight;
		samples++;
	}
	EXPECT_GT(samples, 0);
	EXPECT_EQ(weight, count(sampler->fd));
}

TEST(samples_keep_to_their_mode)
{
	for (int paced = 0; paced <= 1; paced++) {
		struct perf_event_attr attr = paced ? by_frequency(SIG_cpu_cycles, 3000) :
						      by_period(SIG_cpu_cycles, 300007);
		struct sampler u = open_sampler(user(attr), SELF), k;
		int both;

		/* In step, each would keep sampling the other's interrupt. */
		attr.sample_period += attr.sample_period / 7;
		k = open_sampler(kernel(attr), SELF);
		both = open_signal(SIG_cpu_cycles, SELF);
		mixed_work();
		EXPECT_LT(count(u.fd), count(both));
		EXPECT_WITHIN(count(u.fd) + count(k.fd), count(both), 10);
		expect_only(_metadata, &u, false);
		expect_only(_metadata, &k, true);
		close_sampler(&u);
		close_sampler(&k);
		close(both);
	}
}

TEST(counts_are_refused_where_they_cannot_be_split)
{
	int log;

	if (can_split())
		SKIP(return, "this kernel can split them");
	log = open_log();
	sleep(6);	/* for the rate limit */
	EXPECT_EQ(EOPNOTSUPP, open_error(user(signal_attr(SIG_cpu_cycles)), SELF, ALONE));
	EXPECT_EQ(EOPNOTSUPP, open_error(kernel(signal_attr(SIG_cpu_cycles)), SYSTEM, ALONE));
	EXPECT_EQ(2, log_lines_with(log, "estimate_modes=1, or CONFIG_CONTEXT_TRACKING_USER"));
	EXPECT_EQ(EOPNOTSUPP, open_error(user(attr_of(PERF_TYPE_HARDWARE, 0)), SELF, ALONE));
}

/* 50 pulses in user mode, then one in the kernel, as the driver reads the counter. */
static uint64_t pulses_seen(struct perf_event_attr attr, pid_t whom, enum board_signal signal)
{
	int fd = must_open(attr, whom, ALONE);
	uint64_t seen;

	usleep(100);
	pulse(signal, 50);
	poke(control, CONTROL_PULSE_AT_READ, 1);
	count(fd);
	seen = count(fd);
	close(fd);
	return seen;
}

TEST_F(muted, every_event_counts_apart)
{
	if (!can_split())
		SKIP(return, CANNOT_SPLIT);
	for (const struct row *row = core_rows; row < core_rows + nr_core_rows; row++) {
		struct perf_event_attr attr = signal_attr(row->signal);

		for (pid_t whom = SYSTEM; whom <= SELF; whom++) {
			EXPECT_EQ(50, pulses_seen(user(attr), whom, row->signal));
			EXPECT_EQ(1, pulses_seen(kernel(attr), whom, row->signal));
			EXPECT_EQ(0, pulses_seen(user(kernel(attr)), whom, row->signal));
		}
	}
}

TEST_F(muted, a_moved_event_keeps_its_mode)
{
	int u, k;

	if (!can_split())
		SKIP(return, CANNOT_SPLIT);
	u = must_open(user(signal_attr(SIG_cpu_cycles)), SYSTEM, ALONE);
	k = must_open(kernel(signal_attr(SIG_cpu_cycles)), SYSTEM, ALONE);
	pulse(SIG_cpu_cycles, 1);
	open_signal(SIG_inst_retired, SELF);
	open_signal(SIG_branch_retired, SELF);
	pulse(SIG_cpu_cycles, 20);
	EXPECT_EQ(21, count(u));
	EXPECT_EQ(0, count(k));
}

TEST_F(muted, only_the_same_mode_shares_a_counter)
{
	struct perf_event_attr attr = signal_attr(SIG_inst_retired);
	int first, second;

	if (!can_split())
		SKIP(return, CANNOT_SPLIT);
	first = must_open(user(attr), SELF, ALONE);
	second = must_open(user(attr), SELF, first);
	EXPECT_EQ(EINVAL, open_error(kernel(attr), SELF, first));
	EXPECT_EQ(EINVAL, open_error(attr, SELF, first));
	pulse(SIG_inst_retired, 7);
	EXPECT_EQ(7, count(first));
	EXPECT_EQ(7, count(second));
}

TEST(user_and_kernel_add_up)
{
	struct perf_event_attr attr = signal_attr(SIG_cpu_cycles);

	if (!can_split())
		SKIP(return, CANNOT_SPLIT);
	for (pid_t whom = SYSTEM; whom <= SELF; whom++) {
		int u = must_open(user(attr), whom, ALONE), k = must_open(kernel(attr), whom, u);
		int both = must_open(attr, whom, u);

		command(u, PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP);
		spin(10 * MS);
		system_calls(ENTRIES);
		new_buffer(4 << 20);
		usleep(20000);
		command(u, PERF_EVENT_IOC_DISABLE, 0);
		EXPECT_GT(count(u), 10 * MS);
		EXPECT_GT(count(k), MS);
		EXPECT_WITHIN(count(u) + count(k), count(both), 1);
		close(both);
		close(k);
		close(u);
	}
}

static void expect_small_leak(struct __test_metadata *_metadata, const char *entry,
			      uint64_t leaked, uint64_t entries)
{
	TH_LOG("%llu instructions left to :u for each %s", leaked / entries, entry);
	EXPECT_LE(leaked / entries, LEAK_LIMIT);
}

TEST(little_of_a_kernel_entry_is_left_to_user)
{
	char *pages = mmap(NULL, ENTRIES * 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	struct sampler interrupter;
	uint64_t before;
	int fd;

	if (!can_split())
		SKIP(return, CANNOT_SPLIT);
	fd = must_open(user(signal_attr(SIG_inst_retired)), SELF, ALONE);

	before = count(fd);
	spin(10 * MS);
	EXPECT_WITHIN(count(fd) - before, 10 * MS, 0.1);

	before = count(fd);
	spin(10 * MS);
	system_calls(ENTRIES);
	expect_small_leak(_metadata, "system call", count(fd) - before - 10 * MS, ENTRIES);

	before = count(fd);
	for (int i = 0; i < ENTRIES; i++)
		load_lines(pages + i * 4096, LINE_BYTES);
	expect_small_leak(_metadata, "page fault", count(fd) - before, ENTRIES);

	interrupter = open_sampler(by_frequency(SIG_cpu_cycles, 10000), SELF);
	before = count(fd);
	spin(100 * MS);
	before = count(fd) - before - 100 * MS;
	expect_small_leak(_metadata, "interrupt", before, finish(&interrupter).samples);
}

TEST_F(emulated, the_hooks_go_with_the_last_event)
{
	uint64_t cost[3];
	int all, fd = -1;

	if (!can_split())
		SKIP(return, CANNOT_SPLIT);
	all = open_signal(SIG_inst_retired, SELF);
	for (int i = 0; i < 3; i++) {
		if (i == 1)
			fd = must_open(user(signal_attr(SIG_cpu_cycles)), SELF, ALONE);
		else
			close(fd);
		cost[i] = count(all);
		system_calls(ENTRIES);
		cost[i] = count(all) - cost[i];
	}
	EXPECT_GT(cost[1], cost[0] + 20 * ENTRIES);
	EXPECT_WITHIN(cost[2], cost[0], 0.5);
}

TEST_HARNESS_MAIN
