// SPDX-License-Identifier: GPL-2.0
/* :u and :k. Samples are filtered, and counts are refused unless estimates are on. */
#include <sys/syscall.h>

#include "lib/test.h"

#define USER_HELPERS	0xffff0000

static void system_calls(int n)
{
	while (n--)
		syscall(SYS_getppid);
}

/* The work is uneven, so that no period keeps step with it. */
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
	/* A debug kernel can keep interrupts off for more than a period. */
	EXPECT_EQ(weight + lost_samples(sampler) * sampler->period, count(sampler->fd));
}

TEST(samples_keep_to_their_mode)
{
	for (int paced = 0; paced <= 1; paced++) {
		struct perf_event_attr attr = paced ? by_frequency(SIG_cpu_cycles, 3000) :
						      by_period(SIG_cpu_cycles, 300007);
		struct sampler u = open_sampler(user(attr), SELF), k;
		int both;

		/* With equal periods, each event would keep sampling the other's interrupt. */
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

TEST(counts_are_refused)
{
	int log = open_log();

	sleep(6);	/* for the rate limit */
	EXPECT_EQ(EOPNOTSUPP, open_error(user(signal_attr(SIG_cpu_cycles)), SELF, ALONE));
	EXPECT_EQ(EOPNOTSUPP, open_error(kernel(signal_attr(SIG_cpu_cycles)), SYSTEM, ALONE));
	EXPECT_EQ(2, log_lines_with(log, "estimate_modes=1"));
	EXPECT_EQ(EOPNOTSUPP, open_error(user(attr_of(PERF_TYPE_HARDWARE, 0)), SELF, ALONE));
}

TEST_HARNESS_MAIN
