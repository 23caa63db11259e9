// SPDX-License-Identifier: GPL-2.0
/*
 * Decides when the context switches are traced. Their records and stacks say where a program
 * waits, but would slow two threads that wake each other by half. So tracing starts on, goes off
 * when a program switches often and waits little, and comes back on when it waits again.
 *
 * The switches have a ring buffer of their own, so that a burst of them costs no other records.
 */
#include <math.h>

#include "measure.h"

/* The rate and the burst of switches that are traced whatever the program does: under 1%. */
#define FREE_SWITCHES_HZ	200
#define FREE_BURST		16
/* A program that switches more often is traced while it waits for this part of the time. */
#define LEAST_WAITING		(1.0 / 3)

/* The most that a switch takes of the ring, apart from a very deep kernel stack. */
#define SWITCH_BYTES		1024
#define STACKS_RING_BYTES	(128 << 10)
/* Without stacks. This is within the lowest usual limit on locked memory. */
#define RECORDS_RING_BYTES	(32 << 10)

void tracer_open(struct tracer *tracer, const struct counters *counters)
{
	uint32_t size = counters->scope->user_only ? RECORDS_RING_BYTES : STACKS_RING_BYTES;

	*tracer = (struct tracer){
		.counters = counters, .set = counters_find_set(counters, TRACES_SWITCHES),
		.credit = FREE_BURST, .fill_ns = UINT64_MAX,
	};
	/* Without a ring, the report has the total of the waits, and calls them not traced. */
	ring_open(&tracer->ring, counters, tracer->set, size);
}

void tracer_start(struct tracer *tracer, const struct profile *profile, uint64_t now_ns)
{
	tracer->is_on = tracer->ring.page;
	tracer->read_ns = now_ns;
	tracer->window = (struct window){ now_ns, 0, clock_ns(CLOCK_THREAD_CPUTIME_ID) };
	if (tracer->is_on)
		gaps_start(profile, now_ns, now_ns);
}

/* Our own wake-up switches a running program out, which is not the program's doing. */
bool tracer_wants_read(struct tracer *tracer)
{
	tracer->credit++;
	return ring_unread_bytes(&tracer->ring) > tracer->ring.size / FREE_BURST;
}

/* Starts a new window. Returns the part of the last one in which the program waited. */
static double take_waiting(struct tracer *tracer, uint64_t now_ns, uint64_t *waited_ns)
{
	struct window before = tracer->window, *now = &tracer->window;
	double available;

	if (!counters_running_ns(tracer->counters, &now->running_ns))
		return NAN;
	now->start_ns = now_ns;
	now->own_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
	available = (double)(now_ns - before.start_ns) - (now->own_ns - before.own_ns);
	*waited_ns = fmax(available - (now->running_ns - before.running_ns), 0);
	return *waited_ns / available;
}

static void switch_tracing(struct tracer *tracer, bool on)
{
	if (on != tracer->is_on)
		counters_enable(tracer->counters, tracer->set, on);
	if (!on)
		gaps_stop();
	tracer->is_on = on;
	tracer->credit = 0;
}

void tracer_adjust(struct tracer *tracer, const struct profile *profile, uint32_t bytes,
		   int switches, uint64_t now_ns)
{
	uint64_t elapsed_ns = now_ns - tracer->read_ns, waited_ns;
	bool has_overflowed = bytes + SWITCH_BYTES > tracer->ring.size;
	bool must_restart = has_overflowed || !tracer->is_on;
	double waiting;

	if (!tracer->ring.page)
		return;
	tracer->read_ns = now_ns;
	tracer->fill_ns = bytes ? elapsed_ns * tracer->ring.size / bytes : UINT64_MAX;
	tracer->credit = fmin(tracer->credit + to_seconds(elapsed_ns) * FREE_SWITCHES_HZ - switches,
			      FREE_BURST);
	if (!must_restart && tracer->credit >= 0)
		return;

	waiting = take_waiting(tracer, now_ns, &waited_ns);
	switch_tracing(tracer, waiting >= LEAST_WAITING);
	if (!tracer->is_on)
		tracer->fill_ns = UINT64_MAX;
	else if (must_restart)
		gaps_start(profile, now_ns - waited_ns, now_ns);
}

void tracer_close(struct tracer *tracer)
{
	gaps_stop();
	ring_close(&tracer->ring);
}
