// SPDX-License-Identifier: GPL-2.0
/*
 * A ring buffer, into which the kernel writes one set's records for every task.
 *
 * The caches are virtually tagged, and the kernel maps the ring at another address than we do. So
 * neither side sees the other's writes until the caches are flushed, which happens at each switch
 * between processes. Such a switch always lies between a sample of another process and our read of
 * it. Under -a, samples are also written while we run. There we force a switch between reading the
 * ring's head and reading the records before it.
 */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "measure.h"

/* Pipes to and from a helper process that echoes each byte, which forces a process switch. */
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

static void flush_caches(void)
{
	char byte = 0;

	if (write(call[1], &byte, 1) != 1 || read(answer[0], &byte, 1) != 1)
		errx(EXIT_TROUBLE, "our helper process has been killed");
}

bool ring_open(struct ring *ring, const struct counters *counters, int set, uint32_t size)
{
	*ring = (struct ring){ .fd = -1, .size = size };
	for (int i = 0; i < counters->nr_groups; i++) {
		int fd = counters->groups[i].fds[0];
		void *page;

		if (counters->groups[i].set != set)
			continue;
		if (ring->fd >= 0 && kernel_share_ring(fd, ring->fd))
			err(EXIT_TROUBLE, "cannot share the ring buffer between threads");
		if (ring->fd >= 0)
			continue;
		ring->fd = fd;
		page = kernel_map_ring(fd, getpagesize() + size);
		if (page == MAP_FAILED)
			return false;
		ring->page = page;
		ring->copy = allocated(malloc(UINT16_MAX));
	}
	return true;
}

/* The kernel keeps data_head in an unsigned long, so it wraps at 32 bits. */
uint32_t ring_unread_bytes(const struct ring *ring)
{
	if (!ring->page)
		return 0;
	return __atomic_load_n((const uint32_t *)&ring->page->data_head, __ATOMIC_ACQUIRE) -
	       (uint32_t)ring->tail;
}

void ring_begin_read(struct ring *ring)
{
	ring->head = ring->tail + ring_unread_bytes(ring);
	if (needs_a_switch && ring->head != ring->tail)
		flush_caches();
}

static const char *data_of(const struct ring *ring)
{
	return (const char *)ring->page + getpagesize();
}

static void copy_from_tail(const struct ring *ring, size_t size)
{
	size_t start = ring->tail % ring->size, room = ring->size - start;
	size_t first = size < room ? size : room;

	memcpy(ring->copy, data_of(ring) + start, first);
	memcpy((char *)ring->copy + first, data_of(ring), size - first);
}

/* Returns a copy if the record wraps, or if an odd-sized stack before it has left it misaligned. */
const struct perf_event_header *ring_peek(const struct ring *ring)
{
	size_t start;

	if (ring->tail >= ring->head)
		return NULL;
	start = ring->tail % ring->size;
	copy_from_tail(ring, sizeof(*ring->copy));
	if (start % sizeof(uint64_t) == 0 && start + ring->copy->size <= ring->size)
		return (const void *)(data_of(ring) + start);
	copy_from_tail(ring, ring->copy->size);
	return ring->copy;
}

const struct perf_event_header *ring_next(struct ring *ring, const struct perf_event_header *record)
{
	ring->tail += record->size;
	__atomic_thread_fence(__ATOMIC_RELEASE);
	ring->page->data_tail = ring->tail;
	return ring_peek(ring);
}

void ring_close(struct ring *ring)
{
	if (ring->page)
		munmap(ring->page, getpagesize() + ring->size);
	free(ring->copy);
}
