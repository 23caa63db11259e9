// SPDX-License-Identifier: GPL-2.0
/*
 * Profiles blame the right code on uneven work. Each workload's events in first() and
 * second() follow from how it is built, and all its events from a plain count of it.
 */
#include <pthread.h>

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

/* Of a tenth of the rounds: this gives only the part that the kernel adds. */
static double plain_count(struct workload work)
{
	struct perf_event_attr attr = signal_attr(work.signal);
	int fd, part = work.rounds < 100 ? 1 : 10;
	double events;

	attr.inherit = work.whom == SELF;
	fd = must_open(attr, work.whom, ALONE);
	work.rounds /= part;
	events = run(&work, fd);
	close(fd);
	return events * part;
}

static void check(struct __test_metadata *_metadata, struct options options, struct workload work)
{
	double events, points = samples_by_interrupt() ? 3 : 10;
	struct perf_event_attr attr;
	struct profile profile;
	struct sampler sampler;

	if (work.signal != SIG_cpu_cycles && !samples_by_interrupt())
		SKIP(return, NO_INTERRUPT);
	events = plain_count(work);
	attr = options.by_frequency ? by_frequency(work.signal, FREQUENCY) :
				       by_period(work.signal, (uint64_t)(events / SAMPLES) | 1);
	attr.inherit = work.whom == SELF;
	attr.sample_type |= options.call_graphs ? PERF_SAMPLE_CALLCHAIN : 0;
	attr.sample_max_stack = options.call_graphs ? 8 : 0;
	sampler = open_sampler(attr, work.whom);
	run(&work, sampler.fd);
	profile = take_profile(&sampler);

	EXPECT_SHARE(share(&profile, FIRST), 100 * work.rounds * work.events[0] / events, points);
	EXPECT_SHARE(share(&profile, SECOND), 100 * work.rounds * work.events[1] / events, points);
	if (work.signal != SIG_cpu_cycles)
		EXPECT_SHARE(share(&profile, INNOCENT), 0, 2);
	EXPECT_WITHIN(profile.all_weight, profile.count, 5);
	/* The timer gives a sample only when its look finds the CPU at work. */
	EXPECT_GE(profile.samples, work.whom == SYSTEM && points > 3 ? 200 : 2000);
	if (options.by_frequency && work.round_ns)
		EXPECT_WITHIN(profile.samples, FREQUENCY * work.rounds * work.round_ns / 1e9, 25);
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
	innocent((2 + rand() % 6) * MS);
}

TEST_F(profile, bursts_of_cache_misses)
{
	table = new_buffer(256 * KIB);
	check(_metadata, variant->options, (struct workload){
		SIG_dcache_read_miss, SELF, bursts, 150,
		{ 192 * KIB / LINE_BYTES, 64 * KIB / LINE_BYTES } });
}

#define LULL	(60 * MS)

static void long_lulls(int round)
{
	for (int i = 0; i < 1000; i++)
		(i % 3 ? first : second)(SPIN_LENGTH, 30);
	innocent(LULL);
}

TEST_F(profile, bursts_between_long_lulls)
{
	if (!control)
		SKIP(return, NO_BOARD);
	check(_metadata, variant->options, (struct workload){
		QUIET_SIGNAL, SELF, long_lulls, 80, { 666 * 30, 334 * 30 }, LULL });
}

/* Most events come in a tenth of the time. */
static void dense_then_sparse(int round)
{
	for (int i = 0; i < 5000; i++)
		first(10000, 140);
	innocent(100 * MS);
	for (int i = 0; i < 5000; i++)
		second(100000, 60);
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
		SIG_cpu_cycles, SELF, long_then_short, 100, { 8 * MS, 2 * MS } });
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

/* Shorter than a period. */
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

TEST_F(profile, brief_threads)
{
	check(_metadata, variant->options, (struct workload){
		SIG_cpu_cycles, SELF, brief_threads, 200, { 4 * JOB, PLAN } });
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
		SIG_cpu_cycles, SELF, brief_processes, 800, { JOB, 2 * JOB } });
}

static void mostly_idle(int round)
{
	first(600000, 0);
	second(600000, 0);
	usleep(11000 + rand() % 2000);
}

TEST_F(profile, a_mostly_idle_system)
{
	check(_metadata, variant->options, (struct workload){
		SIG_cpu_cycles, SYSTEM, mostly_idle, 200, { 600000, 600000 } });
}

TEST_HARNESS_MAIN
