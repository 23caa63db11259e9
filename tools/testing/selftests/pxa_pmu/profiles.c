// SPDX-License-Identifier: GPL-2.0
/*
 * Profiles blame the right code on uneven work. Each workload's events in first() and
 * second() follow from how it is built, and all its events from a plain count of it.
 */
#include <pthread.h>
#include <sys/param.h>

#include "lib/pool.h"
#include "lib/profile.h"
#include "lib/test.h"

#define FREQUENCY	4000
#define SAMPLES		4000
#define KIB		1024

FIXTURE(profile) {};

struct options {
	bool by_frequency, call_graphs;
};

FIXTURE_VARIANT(profile) {
	struct options options;
};

FIXTURE_VARIANT_ADD(profile, frequency) { { true, false } };
FIXTURE_VARIANT_ADD(profile, frequency_and_call_graphs) { { true, true } };
FIXTURE_VARIANT_ADD(profile, period) { { false, false } };
FIXTURE_VARIANT_ADD(profile, period_and_call_graphs) { { false, true } };

FIXTURE_SETUP(profile)
{
	if (is_flavour("debug"))
		SKIP(return, "a debug kernel's own events drown the workloads");
}

FIXTURE_TEARDOWN(profile) {}

struct workload {
	enum board_signal signal;
	pid_t whom;
	void (*round)(int number);
	int rounds;
	double events[2];	/* in first() and second(), for a round */
	double round_ns;	/* given only where the frequency is checked */
};

static uint64_t run(const struct workload *work, int fd)
{
	srand(168);
	for (int i = 0; i < work->rounds; i++)
		work->round(i);
	return count(fd);
}

/* Count only a tenth of the rounds, because this is needed only for the kernel's part. */
static double plain_count(struct workload work, pid_t whom)
{
	struct perf_event_attr attr = signal_attr(work.signal);
	int fd, part = work.rounds < 100 ? 1 : 10;
	double events;

	attr.inherit = whom == SELF;
	fd = must_open(attr, whom, ALONE);
	work.rounds /= part;
	events = run(&work, fd);
	close(fd);
	return events * part;
}

static double points(void)
{
	return samples_by_interrupt() ? 3 : 5;
}

/* For a run with so many events in all. */
static struct perf_event_attr attr_for(struct options options, enum board_signal signal,
				       double events)
{
	struct perf_event_attr attr = by_period(signal, (uint64_t)(events / SAMPLES) | 1);

	if (options.by_frequency)
		attr = by_frequency(signal, FREQUENCY);
	attr.sample_type |= options.call_graphs ? PERF_SAMPLE_CALLCHAIN : 0;
	attr.sample_max_stack = options.call_graphs ? 4 : 0;
	return attr;
}

static void check(struct __test_metadata *_metadata, struct options options, struct workload work)
{
	/* A timer never samples the idle task, whose cycles are in a count of the whole system. */
	bool busy_only = work.whom == SYSTEM && !samples_by_interrupt();
	double events, part, wanted;
	struct perf_event_attr attr;
	struct profile profile;
	struct sampler sampler;
	int own_cycles = -1;
	uint64_t truth;

	if (work.signal != SIG_cpu_cycles && !samples_by_interrupt())
		SKIP(return, NO_INTERRUPT);
	events = plain_count(work, busy_only ? SELF : work.whom);
	attr = attr_for(options, work.signal, events);
	attr.inherit = work.whom == SELF;
	if (busy_only)
		own_cycles = open_signal(SIG_cpu_cycles, SELF);
	sampler = open_sampler(attr, work.whom);
	run(&work, sampler.fd);
	truth = own_cycles >= 0 ? count(own_cycles) : 0;
	profile = take_profile(&sampler);

	part = 100 * work.rounds / events;
	EXPECT_SHARE(share(&profile, FIRST), part * work.events[0], points());
	EXPECT_SHARE(share(&profile, SECOND), part * work.events[1], points());
	if (work.signal != SIG_cpu_cycles)
		EXPECT_SHARE(share(&profile, INNOCENT), 0, 2);
	EXPECT_WITHIN(profile.all_weight, truth ?: profile.count, 5);
	EXPECT_AT_LEAST(profile.samples, 2000);
	if (!options.by_frequency || !work.round_ns)
		return;
	wanted = FREQUENCY * work.rounds * work.round_ns / 1e9;
	/* On a slow CPU, the throttle denies a burst so many samples with call graphs. */
	if (is_slow_cpu() && options.call_graphs) {
		EXPECT_AT_MOST(profile.samples, 1.2 * wanted);
		return;
	}
	EXPECT_WITHIN(profile.samples, wanted, 20);
}

static IN_SECTION(first) void first(uint32_t instructions, uint32_t pulses)
{
	spin_here(instructions);
	if (pulses)
		pulse(QUIET_SIGNAL, pulses);
}

static IN_SECTION(second) void second(uint32_t instructions, uint32_t pulses)
{
	spin_here(instructions);
	if (pulses)
		pulse(QUIET_SIGNAL, pulses);
}

static IN_SECTION(innocent) void innocent(uint32_t instructions)
{
	spin_here(instructions);
}

static char *table;

static IN_SECTION(first) void first_scan(void)
{
	load_lines(table, 192 * KIB);
}

static IN_SECTION(second) void second_scan(void)
{
	load_lines(table + 192 * KIB, 64 * KIB);
}

static void bursts(int round)
{
	first_scan();
	second_scan();
	innocent(cycles_in((2 + rand() % 6) * MS));
}

TEST_F(profile, bursts_of_cache_misses)
{
	table = new_buffer(256 * KIB);
	check(_metadata, variant->options, (struct workload){
		SIG_dcache_read_miss, SELF, bursts, 250,
		{ 192 * KIB / LINE_BYTES, 64 * KIB / LINE_BYTES } });
}

#define IDLE_GAP	(60 * MS)

static void long_gaps(int round)
{
	for (int i = 0; i < 1000; i++)
		(i % 3 ? first : second)(SPIN_LENGTH, 30);
	innocent(cycles_in(IDLE_GAP));
}

TEST_F(profile, bursts_between_long_gaps)
{
	if (!control)
		SKIP(return, NO_BOARD);
	check(_metadata, variant->options, (struct workload){
		QUIET_SIGNAL, SELF, long_gaps, 80, { 666 * 30, 334 * 30 }, IDLE_GAP });
}

/* Most events come in an eighth of the time, but not so fast that they are throttled. */
static void dense_then_sparse(int round)
{
	for (int i = 0; i < 5000; i++)
		first(30000, 140);
	innocent(100 * MS);
	for (int i = 0; i < 5000; i++)
		second(200000, 60);
}

TEST_F(profile, phases_of_unequal_length_and_pace)
{
	if (!control)
		SKIP(return, NO_BOARD);
	check(_metadata, variant->options, (struct workload){
		QUIET_SIGNAL, SELF, dense_then_sparse, 1, { 5000 * 140, 5000 * 60 } });
}

static void long_then_short(int round)
{
	first((round % 2 ? 2 : 14) * MS, 0);
	second(2 * MS, 0);
}

TEST_F(profile, phases_of_cycles)
{
	check(_metadata, variant->options, (struct workload){
		SIG_cpu_cycles, SELF, long_then_short, 80, { 8 * MS, 2 * MS } });
}

static void rare_events(int round)
{
	for (int i = 0; i < 4; i++) {
		(i ? first : second)(SPIN_LENGTH, 1);
		innocent(SPIN_LENGTH + rand() % 400000);
	}
}

TEST_F(profile, rare_events)
{
	if (!control)
		SKIP(return, NO_BOARD);
	check(_metadata, variant->options, (struct workload){
		QUIET_SIGNAL, SELF, rare_events, 1000, { 3, 1 } });
}

/* A job is shorter than a period. */
#define JOB	120000
#define PLAN	2400000

static void *job(void *unused)
{
	first(JOB, 0);
	return NULL;
}

static void brief_threads(int round)
{
	pthread_t thread;

	for (int i = 0; i < 4; i++) {
		pthread_create(&thread, NULL, job, NULL);
		pthread_join(thread, NULL);
	}
	second(PLAN, 0);
}

/* A slow CPU's rounds take longer, and so give enough samples in half the number. */
TEST_F(profile, brief_threads)
{
	check(_metadata, variant->options, (struct workload){
		SIG_cpu_cycles, SELF, brief_threads, is_slow_cpu() ? 250 : 500,
		{ 4 * JOB, PLAN } });
}

static void brief_processes(int round)
{
	pid_t child = must_fork();

	if (!child)
		_exit(!!job(NULL));
	wait_for(child);
	second(2 * JOB, 0);
}

TEST_F(profile, brief_processes)
{
	check(_metadata, variant->options, (struct workload){
		SIG_cpu_cycles, SELF, brief_processes, 2000, { JOB, 2 * JOB } });
}

/* Long enough for a sample at FREQUENCY, and for fixed periods that are not throttled. */
static uint32_t busy_cycles(void)
{
	return MAX(cycles_in(375000), 300000);
}

static void request(void)
{
	first(busy_cycles(), 0);
}

static void ledger(void)
{
	second(busy_cycles(), 0);
}

/* Each thread has an event of its own, and lives for little more than a period. */
TEST_F(profile, brief_threads_that_were_there_before)
{
	double events = 2.0 * POOL_THREADS * busy_cycles();
	struct perf_event_attr attr = attr_for(variant->options, SIG_cpu_cycles, events / 2 * 3);
	struct pool *pool = start_pool(request, ledger);
	int fds[POOL_THREADS];
	struct sampler sampler;
	struct profile profile;

	attr.inherit = 1;
	sampler = open_sampler(attr, pool->tids[0]);
	for (int i = 0; i < POOL_THREADS; i++) {
		fds[i] = must_open(attr, pool->tids[1 + i], ALONE);
		command(fds[i], PERF_EVENT_IOC_SET_OUTPUT, sampler.fd);
	}
	run_pool(pool);
	profile = take_profile(&sampler);
	for (int i = 0; i < POOL_THREADS; i++)
		profile.count += count(fds[i]);
	end_pool(pool);

	EXPECT_SHARE(100 * profile.weight[FIRST] / (profile.weight[FIRST] + profile.weight[SECOND]),
		     50, points());
	/* A timer also weighs the switch to each thread, for which the counters pause. */
	EXPECT_WITHIN(profile.all_weight, profile.count, samples_by_interrupt() ? 5 : 10);
	EXPECT_AT_LEAST(profile.samples, 2000);
}

static void mostly_idle(int round)
{
	request();
	ledger();
	/* Rounds of one length could keep step with a fixed period. */
	innocent(SPIN_LENGTH + rand() % (busy_cycles() / 2));
	usleep(5000 + rand() % 2000);
}

/* A slow CPU's rounds take longer, and their samples must fit the buffer. */
TEST_F(profile, a_mostly_idle_system)
{
	check(_metadata, variant->options, (struct workload){
		SIG_cpu_cycles, SYSTEM, mostly_idle, is_slow_cpu() ? 500 : 800,
		{ busy_cycles(), busy_cycles() } });
}

TEST_HARNESS_MAIN
