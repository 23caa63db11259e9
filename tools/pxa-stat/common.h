/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMMON_H
#define COMMON_H

#include <err.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>

#define ARRAY_SIZE(array)	((int)(sizeof(array) / sizeof((array)[0])))
#define BIT_ULL(n)		(1ULL << (n))
#define NSEC_PER_MSEC		1000000ULL
#define NSEC_PER_SEC		1000000000ULL
#define COLUMNS			80

/* Events and metrics are identified by their index in a table, and sets of them are bit masks. */
#define MASK_BITS		64

/* Clears the lowest set bit of @mask, which must not be 0, and returns its number. */
static inline int take_bit(uint64_t *mask)
{
	int n = __builtin_ctzll(*mask);

	*mask &= *mask - 1;
	return n;
}

static inline bool has_all(uint64_t mask, uint64_t wanted)
{
	return (mask & wanted) == wanted;
}

/* Our own exit statuses, as env(1) and timeout(1) have them. */
enum {
	EXIT_USAGE = 2,
	EXIT_PAST_LIMIT = 3,
	EXIT_TROUBLE = 125,
	EXIT_CANNOT_RUN = 126,
	EXIT_NOT_FOUND = 127,
	EXIT_SIGNAL = 128,
};

static inline void *allocated(void *memory)
{
	if (!memory)
		errx(EXIT_TROUBLE, "out of memory");
	return memory;
}

/* Makes room in an array of @count elements for one more. The room doubles when it is full. */
static inline void *try_to_grow(void *array, int count, size_t size)
{
	return count & (count - 1) ? array : realloc(array, (2 * count ?: 1) * size);
}

static inline void *grown(void *array, int count, size_t size)
{
	return allocated(try_to_grow(array, count, size));
}

/* A list of processes or of threads. */
struct pids {
	pid_t *ids;
	int count;
};

static inline void pids_add(struct pids *pids, pid_t pid)
{
	pids->ids = grown(pids->ids, pids->count, sizeof(pid));
	pids->ids[pids->count++] = pid;
}

static inline bool pids_have(const struct pids *pids, pid_t pid)
{
	for (int i = 0; i < pids->count; i++)
		if (pids->ids[i] == pid)
			return true;
	return false;
}

/* Returns NULL for a size of 0. */
static inline void *duplicated(const void *object, size_t size)
{
	return size ? memcpy(allocated(malloc(size)), object, size) : NULL;
}

/* The caller frees the text. */
__attribute__((format(printf, 1, 2)))
static inline char *formatted(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	text = allocated(vasprintf(&text, format, arguments) < 0 ? NULL : text);
	va_end(arguments);
	return text;
}

static inline const char *base_name(const char *path)
{
	return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static inline double to_seconds(uint64_t ns)
{
	return (double)ns / NSEC_PER_SEC;
}

static inline uint64_t clock_ns(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

static inline uint64_t min_u64(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

static inline uint64_t max_u64(uint64_t a, uint64_t b)
{
	return a > b ? a : b;
}

/* Clamps @value to the range, but passes a NAN through. */
static inline double clamped(double value, double low, double high)
{
	return value < low ? low : value > high ? high : value;
}

/* A three-way comparison, for qsort() and tsearch(). */
static inline int compare(double a, double b)
{
	return (a > b) - (a < b);
}

#endif
