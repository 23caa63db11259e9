// SPDX-License-Identifier: GPL-2.0
/* The fake kernel's records, and a stand-in for libgcc.c, since a PC has no such helpers. */
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fake.h"
#include "locate/locate.h"

#define START	0x10000

const struct helper_code helper_codes[NR_HELPER_CODES];

const char *helper_name(const uint32_t *word)
{
	return NULL;
}

static void put(struct perf_event_mmap_page *ring, int type, int misc, uint64_t *words, size_t size)
{
	uint64_t *data = (uint64_t *)((char *)ring + getpagesize());

	memcpy(words, &(struct perf_event_header){ type, misc, size }, sizeof(*words));
	for (size_t i = 0; i < size / sizeof(*words); i++, ring->data_head += sizeof(*words))
		data[ring->data_head % ring->data_size / sizeof(*words)] = words[i];
}

/* Each call plays a new process, as in a long script. */
void fake_fill_ring(struct perf_event_mmap_page *ring, int samples, double kernel_share)
{
	static uint64_t pid = 1 << 23;
	uint64_t task = pid << 32 | pid, map[10 + PATH_MAX / 8] = { 0, task, START };
	uint64_t end[4] = { 0, task, task };
	struct stat file = { .st_size = 1 };

	if (!stat("mapped", &file) && realpath("mapped", (char *)&map[9])) {
		map[3] = file.st_size;
		map[6] = file.st_ino;
		map[ARRAY_SIZE(map) - 1] = UINT64_MAX;
		put(ring, PERF_RECORD_MMAP2, 0, map, sizeof(map));
	}
	for (int i = 0; i < samples; i++) {
		bool in_kernel = i < samples * kernel_share / 100;
		uint64_t pc = START + lrand48() % (file.st_size ?: 1);
		uint64_t sample[21] = { 0, in_kernel ? 0xc0008000 : pc, task, 0, 1000, 1, pc, pc };

		put(ring, PERF_RECORD_SAMPLE,
		    in_kernel ? PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER,
		    sample, sizeof(sample));
	}
	put(ring, PERF_RECORD_EXIT, 0, end, sizeof(end));
	pid++;
}
