// SPDX-License-Identifier: GPL-2.0
/* Moves the samples of the cycles, and the traced switches, from their rings into the profile. */
#include "measure.h"

/* By default, perf_event_mlock_kb lets any user lock this much, plus the control page. */
#define RING_BYTES	(512 << 10)
/* After this many samples, the rate is first halved. */
#define FIRST_SAMPLES	100
/* Read the rings at least this often, to open newly mapped files and drain side-band records. */
#define LONGEST_WAIT_NS	(100 * NSEC_PER_MSEC)

void sampler_open(struct sampler *sampler, const struct counters *counters)
{
	*sampler = (struct sampler){
		.counters = counters, .set = counters_find_set(counters, SAMPLES_CYCLES),
		.hz = FIRST_HZ,
	};
	if (!ring_open(&sampler->ring, counters, sampler->set, RING_BYTES))
		err(EXIT_TROUBLE, "no ring for the samples; see 'ulimit -l'");
	tracer_open(&sampler->tracer, counters);
}

/*
 * A short run needs its samples soon, and a long one should hardly be slowed. So the rate halves
 * whenever the number of samples doubles, and that number grows with the square root of the time.
 */
static void lower_rate(struct sampler *sampler)
{
	if (sampler->samples * sampler->hz < FIRST_SAMPLES * FIRST_HZ || sampler->hz == 1)
		return;
	sampler->hz /= 2;
	counters_set_rate(sampler->counters, sampler->set, sampler->hz);
}

static bool is_switch_out(const struct perf_event_header *record)
{
	return record->type == PERF_RECORD_SWITCH && record->misc & PERF_RECORD_MISC_SWITCH_OUT;
}

/*
 * Reads both rings in time order, so that each stack gets the maps that held when it was taken.
 * Returns the number of context switches.
 */
static int merge_rings(struct sampler *sampler, struct profile *profile, struct sampled *sampled)
{
	const struct perf_event_header *on_cpu = ring_peek(&sampler->ring);
	const struct perf_event_header *traced = ring_peek(&sampler->tracer.ring);
	int samples = 0, records = 0;

	while (on_cpu || traced) {
		if (traced && (!on_cpu || record_time_ns(traced) < record_time_ns(on_cpu))) {
			samples += traced->type == PERF_RECORD_SAMPLE;
			records += is_switch_out(traced);
			gaps_add(profile, traced);
			traced = ring_next(&sampler->tracer.ring, traced);
		} else {
			sampler->samples += on_cpu->type == PERF_RECORD_SAMPLE;
			gaps_add_side_band(on_cpu);
			profile_add(profile, sampled, on_cpu);
			on_cpu = ring_next(&sampler->ring, on_cpu);
		}
	}
	return max_u64(samples, records);
}

void sampler_read(struct sampler *sampler, struct profile *profile, struct sampled *sampled)
{
	struct tracer *tracer = &sampler->tracer;
	uint32_t traced_bytes = ring_unread_bytes(&tracer->ring);
	int switches;

	if (!sampler->ring.page)
		return;
	ring_begin_read(&tracer->ring);
	ring_begin_read(&sampler->ring);
	switches = merge_rings(sampler, profile, sampled);
	sampled->traced_switches += switches;
	lower_rate(sampler);
	tracer_adjust(tracer, profile, traced_bytes, switches, clock_ns(CLOCK_MONOTONIC));
	gaps_read_stacks();
}

/* Read each ring before it is more than half full. */
uint64_t sampler_wait_ns(const struct sampler *sampler)
{
	uint64_t fill_ns = NSEC_PER_SEC * (RING_BYTES / SAMPLE_BYTES) / sampler->hz;

	return min_u64(min_u64(fill_ns, sampler->tracer.fill_ns) / 2, LONGEST_WAIT_NS);
}

void sampler_close(struct sampler *sampler)
{
	tracer_close(&sampler->tracer);
	ring_close(&sampler->ring);
}
