/* SPDX-License-Identifier: GPL-2.0 */
/* Loops whose every instruction is known. */
#ifndef WORK_H
#define WORK_H

#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>

#include "system.h"

#define SPIN_LENGTH	200
#define LINE_BYTES	32

/* Use this only in short functions, because the compiler misjudges the size of its code. */
static __always_inline void spin_here(uint32_t instructions)
{
	uint32_t loops = instructions / SPIN_LENGTH;

	asm volatile("1: .rept %c1\n"
		     "mov r0, r0\n"
		     ".endr\n"
		     "subs %0, %0, #1\n"
		     "bne 1b"
		     : "+r" (loops) : "i" (SPIN_LENGTH - 2) : "cc");
}

/* Run that many instructions, rounded down to whole iterations, without touching any data. */
static __attribute__((noinline, unused)) void spin(uint32_t instructions)
{
	spin_here(instructions);
}

static __attribute__((noinline, unused)) void run_64_kib(void)
{
	asm volatile(".rept 16384; mov r0, r0; .endr");
}

static inline void spin_for(uint64_t ns)
{
	for (uint64_t end = now_ns() + ns; now_ns() < end;)
		spin(MS);
}

/* Returns the instructions that it ran in user mode. */
static inline uint64_t bare_system_calls(uint32_t calls)
{
	uint32_t left = calls;

	asm volatile("mov r7, %1\n"
		     "1: svc #0\n"
		     "subs %0, %0, #1\n"
		     "bne 1b"
		     : "+r" (left) : "i" (SYS_getppid) : "r0", "r7", "cc");
	return 3 * calls;
}

/* One load from each cache line. */
static inline void load_lines(const char *start, size_t bytes)
{
	asm volatile("1: ldr r0, [%0], %2\n"
		     "subs %1, %1, %2\n"
		     "bne 1b"
		     : "+r" (start), "+r" (bytes) : "i" (LINE_BYTES) : "r0", "cc", "memory");
}

static inline void store_lines(char *start, size_t bytes)
{
	asm volatile("1: str %1, [%0], %2\n"
		     "subs %1, %1, %2\n"
		     "bne 1b"
		     : "+r" (start), "+r" (bytes) : "i" (LINE_BYTES) : "cc", "memory");
}

/* Each iteration has two branches: the loop's, and one on the top bit of x = x * multiplier + 1. */
static inline void branch_on(uint32_t multiplier, uint32_t loops)
{
	uint32_t x = 1;

	asm volatile("1: mul r0, %0, %2\n"
		     "adds %0, r0, #1\n"
		     "bmi 2f\n"
		     "mov r0, r0\n"
		     "2: subs %1, %1, #1\n"
		     "bne 1b"
		     : "+&r" (x), "+&r" (loops) : "r" (multiplier) : "r0", "cc");
}

/* Read PMN0 directly, without the driver. This raises SIGILL unless user access is on. */
static inline void read_a_counter(void)
{
	asm volatile("mrc p15, 0, r0, c15, c13, 0" : : : "r0");
}

/* Memory that is already faulted in. */
static inline char *new_buffer(size_t bytes)
{
	char *buffer = aligned_alloc(4096, bytes);

	for (size_t i = 0; i < bytes; i += 4096)
		buffer[i] = 1;
	return buffer;
}

#endif
