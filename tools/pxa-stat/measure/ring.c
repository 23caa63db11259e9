// SPDX-License-Identifier: GPL-2.0
/*
 * The ring into which the kernel writes the samples of every task.
 *
 * The caches are virtually tagged, and the kernel has the ring at another address than we do. So
 * neither sees what the other wrote until the caches are emptied, at a switch between processes.
 * Samples of other processes always have such a switch before and after them. Under -a they are
 * written while we run too, so there we stop the sampling and bring about the switches ourselves.
 */
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "measure.h"

/* Any user may lock this much, and the page in front of it. */
#define RING_BYTES	(512 << 10)
/* A short run needs its samples soon, and a long one should hardly be slowed. */
#define HALVING_BYTES	(64 << 10)
#define LAST_HZ		500

void ring_open(struct ring *ring, const struct counters *counters, const struct options *options)
{
	int owner = -1;

	*ring = (struct ring){ .counters = counters, .options = options, .hz = FIRST_HZ };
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

static uint64_t unread_bytes(const struct ring *ring)
{
	const uint32_t *head = (const uint32_t *)&ring->page->data_head;

	/* The kernel's position is as wide as its words, so it wraps at 32 bits. */
	return (uint32_t)(__atomic_load_n(head, __ATOMIC_ACQUIRE) - ring->tail);
}

static void empty_the_caches(void)
{
	pid_t child = fork();

	if (!child)
		_exit(0);
	if (child < 0)
		err(EXIT_TROUBLE, "cannot start a process");
	waitpid(child, NULL, 0);
}

static size_t copy_out(struct ring *ring, char *records)
{
	const char *data = (const char *)ring->page + getpagesize();
	size_t size = unread_bytes(ring), start = ring->tail % RING_BYTES;
	size_t first = size < RING_BYTES - start ? size : RING_BYTES - start;

	memcpy(records, data + start, first);
	memcpy(records + first, data, size - first);
	ring->tail += size;
	__atomic_thread_fence(__ATOMIC_RELEASE);
	ring->page->data_tail = ring->tail;
	return size;
}

void ring_read(struct ring *ring, bool goes_on, struct profile *profile, struct sampled *sampled)
{
	static uint64_t records[RING_BYTES / sizeof(uint64_t)];
	size_t size;

	if (!ring->page)
		return;
	if (ring->options->system_wide) {
		counters_enable(ring->counters, ring->set, false);
		empty_the_caches();
	}
	size = copy_out(ring, (char *)records);
	if (ring->options->system_wide && goes_on) {
		empty_the_caches();
		counters_enable(ring->counters, ring->set, true);
	}
	profile_add(profile, sampled, records, size);
}

/* The rate halves with each 400 samples or so. Under --exact they disturb no count. */
static void slow_down(struct ring *ring)
{
	long hz = FIRST_HZ;

	for (uint64_t bytes = ring->tail + unread_bytes(ring);
	     bytes >= HALVING_BYTES && hz > LAST_HZ; bytes -= HALVING_BYTES)
		hz /= 2;
	if (hz < ring->hz && !ring->options->exact) {
		counters_set_rate(ring->counters, ring->set, hz);
		ring->hz = hz;
	}
}

/* A stale view of the ring only puts these off. */
void ring_look_after(struct ring *ring, struct profile *profile, struct sampled *sampled)
{
	if (!ring->page)
		return;
	slow_down(ring);
	if (unread_bytes(ring) >= RING_BYTES * 3 / 4)
		ring_read(ring, true, profile, sampled);
}

void ring_close(struct ring *ring)
{
	if (ring->page)
		munmap(ring->page, getpagesize() + RING_BYTES);
}
