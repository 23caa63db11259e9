/* SPDX-License-Identifier: GPL-2.0 */
/* Files, time, processes and the kernel log. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#define MS	1000000ULL

/* Return a file's text without its last newline, or NULL. It is valid until the next call. */
const char *read_text(const char *path);
long read_number(const char *path);
void write_text(const char *path, const char *text);
void write_number(const char *path, long number);

uint64_t now_ns(void);
bool kernel_is(int major, int minor, int least_update);
pid_t must_fork(void);
/* Return the child's exit status, or -1 if a signal killed it. */
int wait_for(pid_t child);
/* Real-time priority, so that the test runner's own programs wait. Children inherit it. */
void run_alone(void);
/* Switches to another process and back, which empties the caches on ARMv5. */
void flush_caches(void);

/* Map a page of physical addresses, or return NULL. */
uint32_t *map_physical(off_t address);
/* How often the interrupt of this name has fired, or -1 if nobody requested it. */
long interrupt_count(const char *name);

/* Open the kernel's log at its end, so that log_lines_with() sees only later lines. */
int open_log(void);
int log_lines_with(int log, const char *text);

static inline uint32_t peek(uint32_t *base, unsigned int offset)
{
	return __atomic_load_n(base + offset / 4, __ATOMIC_RELAXED);
}

/* Always inline, so that an interrupt which this causes lands in the caller. */
static __always_inline void poke(uint32_t *base, unsigned int offset, uint32_t value)
{
	__atomic_store_n(base + offset / 4, value, __ATOMIC_RELAXED);
}

#endif
