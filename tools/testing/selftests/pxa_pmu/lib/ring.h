/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A sampling event and its buffer. The chip's caches go by virtual address, and the kernel
 * writes the buffer at another than ours. So we never write it, and flush before we read.
 */
#ifndef RING_H
#define RING_H

#include "events.h"

struct sampler {
	int fd;
	int throttles;
	uint64_t period;	/* 0 if the samples carry their own */
	struct perf_event_mmap_page *page;
	uint32_t head, tail;
	bool in_pass;
};

struct sample {
	uint64_t ip, time, weight;
	bool in_kernel;
};

struct totals {
	uint64_t samples, weight, heaviest, in_kernel;
};

struct perf_event_attr by_period(enum board_signal signal, uint64_t period);
struct perf_event_attr by_frequency(enum board_signal signal, uint64_t frequency);

/* The buffer holds 65,000 samples; the test fails if any is lost. */
struct sampler open_sampler(struct perf_event_attr attr, pid_t whom);
void close_sampler(struct sampler *sampler);
/* Goes through the samples that were there at the first call, then returns false. */
bool next_sample(struct sampler *sampler, struct sample *sample);
/* Return the number of samples that the kernel reports as lost. */
uint64_t lost_samples(struct sampler *sampler);
struct totals drain(struct sampler *sampler);
/* Stop the event, and add up its samples. */
struct totals finish(struct sampler *sampler);

#endif
