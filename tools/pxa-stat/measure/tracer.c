// SPDX-License-Identifier: GPL-2.0
/*
 * Decides when the context switches are traced. That has two parts, with a ring buffer of their own
 * so that a burst of switches costs no other records:
 *
 * - Samples give the stack at which a task stops. They must be on before it does, so they start on,
 *   and stay on while the switches are so few that they cost next to nothing.
 * - Switch records say when it runs again. They slow every switch even while they are disabled, so
 *   their events are opened only once the program is seen to wait.
 *
 * A program that switches more often has both only while it waits for much of the time.
 */
#include <math.h>

#include "measure.h"

/* A token bucket: switches within this rate and burst are few, and sampling them costs under 1%. */
#define FEW_SWITCHES_HZ		200
#define FEW_SWITCHES		16
/*
 * The fraction of the time that a program must wait to be traced, with few switches or with many.
 */
#define SOME_WAITING		0.05
#define MUCH_WAITING		(1.0 / 3)
/* A shorter gap may be only the kernel's own work between two tasks. */
#define SHORTEST_WAIT_NS	(2 * NSEC_PER_MSEC)
#define SHORTEST_WINDOW_NS	(5 * NSEC_PER_MSEC)

/* The most ring space that one switch needs, unless the kernel stack is very deep. */
#define SWITCH_BYTES		1024
#define STACKS_RING_BYTES	(128 << 10)
/* Without root there are no stacks. This size fits the lowest usual RLIMIT_MEMLOCK. */
#define RECORDS_RING_BYTES	(32 << 10)

void tracer_open(struct tracer *tracer, const struct counters *counters)
{
	uint32_t size = counters->scope->user_only ? RECORDS_RING_BYTES : STACKS_RING_BYTES;

	*tracer = (struct tracer){
		.counters = counters, .set = counters_find_set(counters, SAMPLES_SWITCHES),
		.takes_samples = true, .credit = FEW_SWITCHES, .fill_ns = UINT64_MAX,
	};
	/* Without a ring, the report has the total of the waits, and calls them not traced. */
	if (!ring_open(&tracer->ring, counters, tracer->set, size))
		warn("no ring for tracing the waits; see 'ulimit -l'");
}

void tracer_start(struct tracer *tracer)
{
	tracer->read_ns = clock_ns(CLOCK_MONOTONIC);
	tracer->window = (struct window){ tracer->read_ns, 0, clock_ns(CLOCK_THREAD_CPUTIME_ID) };
	if (tracer->ring.page)
		counters_running_ns(tracer->counters, &tracer->window.running_ns);
}

/* Ends the window, if it is long enough, and notes how much of it the program waited. */
static void measure_waiting(struct tracer *tracer, uint64_t now_ns)
{
	struct window before = tracer->window, *now = &tracer->window;
	double available_ns, waited_ns;

	if (now_ns < before.start_ns + SHORTEST_WINDOW_NS ||
	    !counters_running_ns(tracer->counters, &now->running_ns))
		return;
	now->start_ns = now_ns;
	now->own_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
	available_ns = (double)(now_ns - before.start_ns) - (now->own_ns - before.own_ns);
	waited_ns = fmax(available_ns - (now->running_ns - before.running_ns), 0);
	tracer->waiting = waited_ns < SHORTEST_WAIT_NS ? 0 : waited_ns / available_ns;
	tracer->idle_since_ns = now_ns - waited_ns;
}

static bool switches_are_few(const struct tracer *tracer)
{
	return tracer->takes_samples && tracer->credit >= 0;
}

static bool needs_records(const struct tracer *tracer)
{
	if (switches_are_few(tracer))
		return tracer->records.count || tracer->waiting >= SOME_WAITING;
	return tracer->waiting >= MUCH_WAITING;
}

bool tracer_wants_read(struct tracer *tracer)
{
	/*
	 * Each of our wake-ups switches a running program out. Those switches must not cause a
	 * read: we read at normal priority, so the program may keep the CPU until the next tick,
	 * and one time slice would then outweigh all the others of a short run.
	 */
	uint32_t own_bytes = ++tracer->wake_ups * SWITCH_BYTES;

	if (ring_unread_bytes(&tracer->ring) > tracer->ring.size / FEW_SWITCHES + own_bytes)
		return true;
	if (!tracer->ring.page || tracer->records.count)
		return false;
	measure_waiting(tracer, clock_ns(CLOCK_MONOTONIC));
	return needs_records(tracer);
}

static void take_samples(struct tracer *tracer, bool on)
{
	if (on != tracer->takes_samples)
		counters_enable(tracer->counters, tracer->set, on);
	tracer->takes_samples = on;
	tracer->credit = fmax(tracer->credit, 0);
}

static void stop_tracing(struct tracer *tracer)
{
	switch_records_close(&tracer->records);
	gaps_stop();
	tracer->fill_ns = UINT64_MAX;
}

void tracer_adjust(struct tracer *tracer, const struct profile *profile, uint32_t bytes,
		   int switches, uint64_t now_ns)
{
	bool has_overflowed = bytes + SWITCH_BYTES > tracer->ring.size;
	bool had_records = tracer->records.count, wanted;
	uint64_t elapsed_ns = now_ns - tracer->read_ns;

	if (!tracer->ring.page)
		return;
	tracer->read_ns = now_ns;
	tracer->fill_ns = bytes ? elapsed_ns * tracer->ring.size / bytes : UINT64_MAX;
	tracer->credit += to_seconds(elapsed_ns) * FEW_SWITCHES_HZ + tracer->wake_ups - switches;
	tracer->credit = fmin(tracer->credit, FEW_SWITCHES);
	tracer->wake_ups = 0;
	if (!had_records || !switches_are_few(tracer))
		measure_waiting(tracer, now_ns);

	wanted = needs_records(tracer);
	take_samples(tracer, wanted || switches_are_few(tracer));
	if (wanted && !had_records)
		switch_records_open(&tracer->records, tracer->ring.fd);
	if (!tracer->takes_samples)
		stop_tracing(tracer);
	else if (tracer->records.count && (!had_records || has_overflowed))
		gaps_start(profile, tracer->idle_since_ns, now_ns);
}

void tracer_close(struct tracer *tracer)
{
	stop_tracing(tracer);
	ring_close(&tracer->ring);
}
