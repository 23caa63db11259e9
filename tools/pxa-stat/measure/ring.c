// SPDX-License-Identifier: GPL-2.0
/*
 * The ring into which the kernel writes the samples of every task.
 *
 * The caches are virtually tagged, and the kernel has the ring at another address than we do. So
 * neither sees what the other wrote until the caches are emptied, at a switch between processes.
 * Samples of other processes always have such a switch before and after them. Under -a they are
 * written while we run too, so there we bring about a switch between reading the ring's head and
 * reading the records in front of it.
 */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "measure.h"

/* Any user may lock this much, and the page in front of it. */
#define RING_BYTES	(512 << 10)
/* This many come at the first rate. */
#define FIRST_SAMPLES	100
/* Within this time we open a program's files, and empty the ring of its other records. */
#define LONGEST_WAIT_NS	(100 * NSEC_PER_MSEC)

/* Pipes to and from a process that only answers, so that we can switch to it and back. */
static int call[2], answer[2];
static bool needs_a_switch;

void ring_set_up(const struct options *options)
{
	pid_t child;
	char byte;

	needs_a_switch = options->system_wide;
	if (!needs_a_switch)
		return;
	child = pipe2(call, O_CLOEXEC) || pipe2(answer, O_CLOEXEC) ? -1 : fork();
	if (child < 0)
		err(EXIT_TROUBLE, "cannot start a process");
	close(child ? answer[1] : call[1]);
	if (child)
		return;
	while (read(call[0], &byte, 1) == 1 && write(answer[1], &byte, 1) == 1)
		continue;
	_exit(0);
}

static void empty_the_caches(void)
{
	char byte = 0;

	if (write(call[1], &byte, 1) != 1 || read(answer[0], &byte, 1) != 1)
		errx(EXIT_TROUBLE, "our helper process has been killed");
}

void ring_open(struct ring *ring, const struct counters *counters)
{
	int owner = -1;

	*ring = (struct ring){ .counters = counters, .hz = FIRST_HZ };
	for (int i = 0; i < counters->nr_groups; i++) {
		int fd = counters->groups[i].fds[0];

		if (!counters->plan->sets[counters->groups[i].set].is_sampled)
			continue;
		if (owner < 0) {
			owner = fd;
			ring->set = counters->groups[i].set;
			ring->page = kernel_map_ring(owner, getpagesize() + RING_BYTES);
		}
		if (ring->page == MAP_FAILED || (fd != owner && kernel_share_ring(fd, owner)))
			err(EXIT_TROUBLE, "no ring for the samples; see 'ulimit -l'");
	}
}

/* The kernel's position is as wide as its words, so it wraps at 32 bits. */
static int32_t unread_bytes(const struct ring *ring)
{
	const uint32_t *head = (const uint32_t *)&ring->page->data_head;

	return __atomic_load_n(head, __ATOMIC_ACQUIRE) - (uint32_t)ring->tail;
}

static void copy_from_tail(const struct ring *ring, void *copy, size_t size)
{
	const char *data = (const char *)ring->page + getpagesize();
	size_t start = ring->tail % RING_BYTES, room = RING_BYTES - start;
	size_t first = size < room ? size : room;

	memcpy(copy, data + start, first);
	memcpy((char *)copy + first, data, size - first);
}

/* A record is copied if it wraps round, or if one with a stack of odd size has misaligned it. */
static const struct perf_event_header *record_at_tail(const struct ring *ring)
{
	static union {
		struct perf_event_header header;
		uint64_t words[UINT16_MAX / sizeof(uint64_t) + 1];
	} copy;
	size_t start = ring->tail % RING_BYTES;

	copy_from_tail(ring, &copy, sizeof(copy.header));
	if (start % sizeof(uint64_t) == 0 && start + copy.header.size <= RING_BYTES)
		return (const void *)((const char *)ring->page + getpagesize() + start);
	copy_from_tail(ring, &copy, copy.header.size);
	return &copy.header;
}

/*
 * A short run needs its samples soon, and a long one should hardly be slowed. So the rate halves
 * each time that the number of samples doubles, and they grow with the square root of the time.
 */
static void slow_down(struct ring *ring)
{
	if (ring->samples * ring->hz < FIRST_SAMPLES * FIRST_HZ || ring->hz == 1)
		return;
	ring->hz /= 2;
	counters_set_rate(ring->counters, ring->set, ring->hz);
}

void ring_read(struct ring *ring, struct profile *profile, struct sampled *sampled)
{
	int32_t left = ring->page ? unread_bytes(ring) : 0;

	if (left <= 0)
		return;
	if (needs_a_switch)
		empty_the_caches();
	while (left > 0) {
		const struct perf_event_header *header = record_at_tail(ring);

		profile_add(profile, sampled, header);
		ring->samples += header->type == PERF_RECORD_SAMPLE;
		ring->tail += header->size;
		left -= header->size;
		__atomic_thread_fence(__ATOMIC_RELEASE);
		ring->page->data_tail = ring->tail;
	}
	slow_down(ring);
}

uint64_t ring_wait_ns(const struct ring *ring)
{
	uint64_t half_full_ns = NSEC_PER_SEC * (RING_BYTES / 2 / SAMPLE_BYTES) / ring->hz;

	return half_full_ns < LONGEST_WAIT_NS ? half_full_ns : LONGEST_WAIT_NS;
}

void ring_close(struct ring *ring)
{
	if (ring->page)
		munmap(ring->page, getpagesize() + RING_BYTES);
}
