/* SPDX-License-Identifier: GPL-2.0 */
/* A random pointer chase, which shows the latency of each level of memory. */
#ifndef CHASE_H
#define CHASE_H

#include "work.h"

#define CHASE_LOADS	(1 << 18)
#define CHASE_UNROLLED	64

static __attribute__((noinline, unused)) void *follow_pointers(void *pointer, uint32_t loads)
{
	asm volatile("1: .rept %c2\n"
		     "ldr %0, [%0]\n"
		     ".endr\n"
		     "subs %1, %1, %2\n"
		     "bne 1b"
		     : "+r" (pointer), "+r" (loads) : "i" (CHASE_UNROLLED) : "cc", "memory");
	return pointer;
}

/* Memory whose cache lines all form one random ring. */
static inline void *new_ring(size_t bytes)
{
	void *(*lines)[LINE_BYTES / sizeof(void *)] = (void *)new_buffer(bytes);
	size_t nr_lines = bytes / LINE_BYTES;

	srand(168);
	lines[0][0] = lines[0];
	for (size_t i = 1; i < nr_lines; i++) {
		void **before = lines[rand() % i];

		lines[i][0] = *before;
		*before = lines[i];
	}
	return lines;
}

/*
 * Return the time of one load. A tick adds a fifth to a pass that stays in L1, so use the faster
 * of two passes.
 */
static inline double chase_ns(size_t bytes)
{
	void *ring = new_ring(bytes), *pointer = follow_pointers(ring, CHASE_LOADS);
	uint64_t least = UINT64_MAX;

	for (int pass = 0; pass < 2; pass++) {
		uint64_t ns = now_ns();

		pointer = follow_pointers(pointer, CHASE_LOADS);
		ns = now_ns() - ns;
		least = ns < least ? ns : least;
	}
	free(ring);
	return (double)least / CHASE_LOADS;
}

#endif
