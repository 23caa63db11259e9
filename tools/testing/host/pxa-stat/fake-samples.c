// SPDX-License-Identifier: GPL-2.0
/* The fake kernel's records, and a stand-in for libgcc.c, since a PC has no such helpers. */
#include <limits.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "fake.h"
#include "locate/locate.h"

#define START	0x10000

const struct routine libgcc_routines[1];
const int nr_libgcc_routines;

static void put(struct perf_event_mmap_page *ring, int type, int misc, uint64_t *words, size_t size)
{
	uint64_t *data = (uint64_t *)((char *)ring + getpagesize());

	memcpy(words, &(struct perf_event_header){ type, misc, size }, sizeof(*words));
	for (size_t i = 0; i < size / sizeof(*words); i++, ring->data_head += sizeof(*words))
		data[ring->data_head % ring->data_size / sizeof(*words)] = words[i];
}

static void put_sample(struct perf_event_mmap_page *ring, uint64_t task, uint64_t pc,
		       const struct fake_samples *samples, bool in_kernel)
{
	uint64_t words[32 + STACK_BYTES / 8] = { 0, task, 0, samples->period }, *next = words + 4;

	*next++ = in_kernel ? 2 : 0;
	if (in_kernel) {
		*next++ = PERF_CONTEXT_KERNEL;
		*next++ = FAKE_SYS_READ;
	}
	*next++ = PERF_SAMPLE_REGS_ABI_32;
	next[LR] = pc;
	next[PC] = pc;
	next += NR_REGISTERS;
	*next++ = samples->stack_bytes;
	next += samples->stack_bytes / 8;
	if (samples->stack_bytes)
		*next++ = samples->stack_bytes;
	put(ring, PERF_RECORD_SAMPLE, in_kernel ? PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER,
	    words, (next - words) * sizeof(*words));
}

/* Each call plays a new process, as in a long script. */
void fake_fill_ring(struct perf_event_mmap_page *ring, struct fake_samples samples)
{
	static uint64_t processes;
	uint64_t pid = samples.pid ?: (1 << 23) + processes++, task = pid << 32 | pid;
	uint64_t map[10 + PATH_MAX / 8] = { 0, task, START, 1 }, end[4] = { 0, task, task };
	struct stat file;

	if (!stat("mapped", &file) && realpath("mapped", (char *)&map[9])) {
		map[3] = file.st_size;
		map[5] = major(file.st_dev) | (uint64_t)minor(file.st_dev) << 32;
		map[6] = file.st_ino;
	} else {
		sprintf((char *)&map[9], "%s", samples.pid ? "//anon" : "[sigpage]");
	}
	map[ARRAY_SIZE(map) - 1] = UINT64_MAX;
	put(ring, PERF_RECORD_MMAP2, 0, map, sizeof(map));
	for (int i = 0; i < samples.count; i++)
		put_sample(ring, task, START + lrand48() % map[3], &samples,
			   i < samples.count * samples.kernel_share / 100);
	put(ring, PERF_RECORD_EXIT, 0, end, sizeof(end));
}
