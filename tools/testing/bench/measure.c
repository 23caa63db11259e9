// SPDX-License-Identifier: GPL-2.0
/*
 * measure pxa|v7|clock OPERATION...: prints each operation's name and its cost in cycles,
 * CP15 accesses and MMIO accesses. On a board with no stalls, a cycle is an instruction.
 */
#include <err.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "../selftests/pxa_pmu/lib/board.h"
#include "../selftests/pxa_pmu/lib/ring.h"
#include "../selftests/pxa_pmu/lib/work.h"

#define ROUNDS		20000
#define CROWD_ROUNDS	400
#define MAX_EVENTS	1000
#define PERIOD		100000
#define FREQUENCY	4000

#define V7_INSTRUCTIONS	0x08
#define V7_CYCLES	0x11

struct cost {
	double cycles, cp15, mmio;
};

static const char *pmu;
static int fds[MAX_EVENTS];

/*
 * perf stat's four. QEMU's Cortex-A7 counts only the first two, so it gets those again,
 * by code: its driver would keep a second "cycles" waiting for the one cycle counter.
 */
static struct perf_event_attr event(int n)
{
	static const int defaults[] = {
		PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS,
		PERF_COUNT_HW_BRANCH_INSTRUCTIONS, PERF_COUNT_HW_BRANCH_MISSES,
	};

	if (!strcmp(pmu, "clock"))
		return attr_of(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK);
	if (!strcmp(pmu, "v7") && n >= 2)
		return attr_of(PERF_TYPE_RAW, n == 2 ? V7_CYCLES : V7_INSTRUCTIONS);
	return attr_of(PERF_TYPE_HARDWARE, defaults[n]);
}

/* Of five in a row no two can share, so four run. The floor takes only generic events. */
static struct perf_event_attr one_of_a_crowd(int n)
{
	struct perf_event_attr attr = event(n % 5 % 4);

	attr.config = n % 5 == 4 ? PERF_COUNT_HW_CACHE_MISSES : attr.config;
	return attr;
}

static struct cost so_far(void)
{
	/* The peer runs an instruction each nanosecond. */
	if (!control)
		return (struct cost){ now_ns() };
	return (struct cost){ cycles_in(now_ns()), peek(control, CONTROL_CP15_ACCESSES),
			      peek(control, CONTROL_MMIO_ACCESSES) };
}

static struct cost difference(struct cost a, struct cost b, double divisor)
{
	return (struct cost){ (a.cycles - b.cycles) / divisor,
			      (a.cp15 - b.cp15) / divisor, (a.mmio - b.mmio) / divisor };
}

static struct cost cost_of(void (*operation)(void), int rounds)
{
	struct cost start;

	operation();
	operation();
	start = so_far();
	for (int i = 0; i < rounds; i++)
		operation();
	return difference(so_far(), start, rounds);
}

static void system_call(void)
{
	syscall(SYS_getppid);
}

static void yield(void)
{
	sched_yield();
}

static void read_first(void)
{
	uint64_t value;

	if (read(fds[0], &value, sizeof(value)) != sizeof(value))
		err(1, "read");
}

/* QEMU's Cortex-A7 notices an overflow only at an exception, so give it one often. */
static void work(void)
{
	for (int i = 0; i < 1000; i++) {
		spin(20000);
		system_call();
	}
}

static void start_and_stop(void)
{
	command(fds[0], PERF_EVENT_IOC_ENABLE, 0);
	command(fds[0], PERF_EVENT_IOC_DISABLE, 0);
}

/* Out to another task and back. Only the fair class could decline to switch. */
static struct cost switch_with(int events)
{
	struct cost cost;
	pid_t other;

	run_alone();
	other = must_fork();
	while (!other)
		sched_yield();
	for (int i = 0; i < events; i++)
		fds[i] = must_open(events > 4 ? one_of_a_crowd(i) : event(i), SELF, ALONE);
	cost = cost_of(yield, events > 4 ? CROWD_ROUNDS : ROUNDS);
	for (int i = 0; i < events; i++) {
		struct reading reading = read_event(fds[i]);

		if (events <= 4 && reading.running != reading.enabled)
			errx(1, "event %d of %d did not run all the time", i, events);
		close(fds[i]);
	}
	kill(other, SIGKILL);
	wait_for(other);
	return cost;
}

static struct cost with_one(struct perf_event_attr attr, pid_t whom, void (*operation)(void))
{
	struct cost cost;

	attr.read_format = 0;
	fds[0] = must_open(attr, whom, ALONE);
	cost = cost_of(operation, ROUNDS);
	close(fds[0]);
	return cost;
}

static struct cost sample(bool as_perf_record)
{
	struct perf_event_attr attr = event(1);
	struct cost bare = cost_of(work, 4), sampled;
	struct sampler sampler;
	uint64_t bytes, sample_bytes;

	attr.sample_period = as_perf_record ? FREQUENCY : PERIOD;
	attr.freq = as_perf_record;
	attr.sample_type = PERF_SAMPLE_IP;
	if (as_perf_record)
		attr.sample_type |= PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_PERIOD;
	sampler = open_sampler(attr, SELF);
	/* Some drivers start with a burst of samples. */
	work();
	bytes = sampler.page->data_head;
	sampled = so_far();
	for (int i = 0; i < 4; i++)
		work();
	sampled = difference(so_far(), sampled, 4);
	bytes = sampler.page->data_head - bytes;
	close_sampler(&sampler);
	/* A header, and a word for each field. */
	sample_bytes = 8 * (1 + __builtin_popcountll(attr.sample_type));
	return difference(sampled, bare, bytes / sample_bytes / 4.0);
}

static struct cost measure(const char *operation)
{
	int events;

	if (sscanf(operation, "switch-%d", &events) == 1 && events <= MAX_EVENTS)
		return switch_with(events);
	if (!strcmp(operation, "system-call"))
		return cost_of(system_call, ROUNDS);
	if (!strcmp(operation, "read"))
		return with_one(event(0), SELF, read_first);
	if (!strcmp(operation, "sample"))
		return sample(false);
	if (!strcmp(operation, "default-sample"))
		return sample(true);
	if (!strcmp(operation, "mc-read"))
		return with_one(signal_attr(SIG_mc_clock), SYSTEM, read_first);
	if (!strcmp(operation, "mc-start-stop"))
		return with_one(signal_attr(SIG_mc_clock), SYSTEM, start_and_stop);
	errx(2, "no operation '%s'", operation);
}

int main(int argc, char **argv)
{
	pmu = argv[1];
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 2 * MAX_EVENTS, 2 * MAX_EVENTS });
	write_number("/proc/sys/kernel/sched_rt_runtime_us", -1);
	for (int i = 2; i < argc; i++) {
		struct cost cost = measure(argv[i]);

		printf("%s %.1f %.1f %.1f\n", argv[i], cost.cycles, cost.cp15, cost.mmio);
		fflush(stdout);
	}
	return 0;
}
