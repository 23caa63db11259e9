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

/* The time of one load, when all the cache lines of so many bytes form one random ring. */
static inline double chase_ns(size_t bytes)
{
	void *(*lines)[LINE_BYTES / sizeof(void *)] = (void *)new_buffer(bytes);
	size_t nr_lines = bytes / LINE_BYTES;
	uint64_t start;
	void *pointer;

	srand(168);
	lines[0][0] = lines[0];
	for (size_t i = 1; i < nr_lines; i++) {
		void **before = lines[rand() % i];

		lines[i][0] = *before;
		*before = lines[i];
	}
	pointer = follow_pointers(lines[0], CHASE_LOADS);
	start = now_ns();
	follow_pointers(pointer, CHASE_LOADS);
	start = now_ns() - start;
	free(lines);
	return (double)start / CHASE_LOADS;
}

#endif
