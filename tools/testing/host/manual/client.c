// SPDX-License-Identifier: GPL-2.0
/*
 * client WORD...: opens the events that the words name, with the attributes that they name,
 * and prints what comes of it in the words of the manual's table of clients.
 */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define NR_EVENTS	(PERF_COUNT_HW_BRANCH_MISSES + 1)
/* Enough for a mode estimate of four events, each of which samples a quarter as often. */
#define SYSTEM_CALLS	400000

static const char *const event_names[NR_EVENTS] = {
	[PERF_COUNT_HW_CPU_CYCLES] = "cycles",
	[PERF_COUNT_HW_INSTRUCTIONS] = "instructions",
	[PERF_COUNT_HW_CACHE_REFERENCES] = "cache-references",
	[PERF_COUNT_HW_CACHE_MISSES] = "cache-misses",
	[PERF_COUNT_HW_BRANCH_INSTRUCTIONS] = "branches",
	[PERF_COUNT_HW_BRANCH_MISSES] = "branch-misses",
};

static struct perf_event_attr attr = { .size = sizeof(attr), .type = PERF_TYPE_HARDWARE };
static int events[NR_EVENTS], nr_events;
static bool grouped;

static void take_event(const char *word)
{
	for (int event = 0; event < NR_EVENTS && nr_events < NR_EVENTS; event++) {
		if (!strcmp(word, event_names[event])) {
			events[nr_events++] = event;
			return;
		}
	}
	errx(2, "cannot take '%s'", word);
}

static void take_word(const char *word)
{
	if (!strcmp(word, "group"))
		grouped = true;
	else if (!strcmp(word, "inherit"))
		attr.inherit = 1;
	else if (!strcmp(word, "pinned"))
		attr.pinned = 1;
	else if (!strcmp(word, "exclude_kernel"))
		attr.exclude_kernel = 1;
	else if (!strcmp(word, "exclude_hv"))
		attr.exclude_hv = 1;
	else if (!strcmp(word, "exclude_guest"))
		attr.exclude_guest = 1;
	else if (!strcmp(word, "sample_period"))
		attr.sample_period = 1000000;
	else if (!strcmp(word, "freq"))
		attr.freq = 1, attr.sample_freq = 4000;
	else
		take_event(word);
}

/* Binds to CPU 0, so that an inherited event can have a ring. Prints a refusal as the result. */
static int open_event(struct perf_event_attr *attr, int leader)
{
	int fd = syscall(SYS_perf_event_open, attr, 0, 0, leader, 0);

	if (fd < 0) {
		puts(strerrorname_np(errno));
		exit(0);
	}
	return fd;
}

static int open_events(void)
{
	int first = -1;

	for (int i = 0; i < nr_events; i++) {
		int fd;

		attr.config = events[i];
		fd = open_event(&attr, grouped ? first : -1);
		if (first < 0)
			first = fd;
		attr.pinned = 0;
	}
	return first;
}

static double count_of(int fd)
{
	unsigned long long count;

	if (read(fd, &count, sizeof(count)) != sizeof(count))
		err(2, "read");
	return count;
}

/* Between a quarter and three quarters of it is in the kernel. */
static void work(void)
{
	for (int call = 0; call < SYSTEM_CALLS; call++) {
		for (int i = 0; i < 50; i++)
			asm volatile("");
		syscall(SYS_getppid);
	}
}

static const char *what_sampling_gives(int fd)
{
	struct perf_event_mmap_page *ring;

	ring = mmap(NULL, 2 * getpagesize(), PROT_READ, MAP_SHARED, fd, 0);
	if (ring == MAP_FAILED)
		err(2, "mmap");
	work();
	return ring->data_head ? "samples" : "nothing";
}

/* A plain count beside it shows whether the kernel was left out. */
static const char *what_counting_gives(int fd)
{
	struct perf_event_attr plain = { .size = sizeof(plain), .config = events[0] };
	int whole = open_event(&plain, -1);
	double share;

	work();
	share = count_of(fd) / count_of(whole);
	if (share > 0.95 && share < 1.05)
		return "counts";
	return share > 0.25 && share < 0.75 ? "estimates" : "nonsense";
}

int main(int argc, char **argv)
{
	int fd;

	for (int i = 1; i < argc; i++)
		take_word(argv[i]);
	fd = open_events();
	puts(attr.sample_period ? what_sampling_gives(fd) : what_counting_gives(fd));
	return 0;
}
