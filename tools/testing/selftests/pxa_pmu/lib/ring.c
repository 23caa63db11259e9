// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "ring.h"
#include "system.h"

#define DATA_BYTES	(2 << 20)
#define MAP_BYTES	(DATA_BYTES + 4096)

struct perf_event_attr by_period(enum board_signal signal, uint64_t period)
{
	struct perf_event_attr attr = signal_attr(signal);

	attr.sample_period = period;
	attr.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TIME;
	return attr;
}

struct perf_event_attr by_frequency(enum board_signal signal, uint64_t frequency)
{
	struct perf_event_attr attr = by_period(signal, frequency);

	attr.freq = 1;
	attr.sample_type |= PERF_SAMPLE_PERIOD;
	return attr;
}

struct sampler open_sampler(struct perf_event_attr attr, pid_t whom)
{
	struct sampler sampler = {
		.period = attr.sample_type & PERF_SAMPLE_PERIOD ? 0 : attr.sample_period,
	};
	bool enable = !attr.disabled;

	attr.disabled = 1;
	attr.read_format |= PERF_FORMAT_LOST;
	sampler.fd = must_open(attr, whom, ALONE);
	sampler.page = mmap(NULL, MAP_BYTES, PROT_READ, MAP_SHARED, sampler.fd, 0);
	if (sampler.page == MAP_FAILED)
		err(1, "mapping a sample buffer");
	if (enable)
		command(sampler.fd, PERF_EVENT_IOC_ENABLE, 0);
	return sampler;
}

void close_sampler(struct sampler *sampler)
{
	munmap(sampler->page, MAP_BYTES);
	close(sampler->fd);
}

static void *word(struct sampler *sampler, int index)
{
	uint64_t offset = sampler->tail + 8 * index;

	return (char *)sampler->page + 4096 + offset % DATA_BYTES;
}

/* The second switch brings all that was written before the head was read. */
static void begin_pass(struct sampler *sampler)
{
	flush_caches();
	sampler->head = __atomic_load_n((uint32_t *)&sampler->page->data_head, __ATOMIC_RELAXED);
	if (sampler->head != sampler->tail)
		flush_caches();
	if (sampler->head - sampler->tail > DATA_BYTES)
		errx(1, "the sample buffer ran over");
}

bool next_sample(struct sampler *sampler, struct sample *sample)
{
	if (!sampler->in_pass)
		begin_pass(sampler);
	sampler->in_pass = true;
	while (sampler->tail != sampler->head) {
		struct perf_event_header header = *(struct perf_event_header *)word(sampler, 0);

		*sample = (struct sample){
			.ip = *(uint64_t *)word(sampler, 1),
			.time = *(uint64_t *)word(sampler, 2),
			.weight = sampler->period ?: *(uint64_t *)word(sampler, 3),
			.in_kernel = (header.misc & PERF_RECORD_MISC_CPUMODE_MASK) ==
				     PERF_RECORD_MISC_KERNEL,
		};
		sampler->tail += header.size;
		sampler->throttles += header.type == PERF_RECORD_THROTTLE;
		if (header.type == PERF_RECORD_SAMPLE)
			return true;
	}
	sampler->in_pass = false;
	return false;
}

uint64_t lost_samples(struct sampler *sampler)
{
	return read_event(sampler->fd).lost;
}

struct totals drain(struct sampler *sampler)
{
	struct totals totals = {};
	struct sample sample;

	while (next_sample(sampler, &sample)) {
		totals.samples++;
		totals.weight += sample.weight;
		totals.heaviest = MAX(totals.heaviest, sample.weight);
		totals.in_kernel += sample.in_kernel;
	}
	return totals;
}

struct totals finish(struct sampler *sampler)
{
	command(sampler->fd, PERF_EVENT_IOC_DISABLE, 0);
	return drain(sampler);
}
