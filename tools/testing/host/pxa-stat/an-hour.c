// SPDX-License-Identifier: GPL-2.0
/*
 * An hour of samples with whole stacks, each second's from a new process. The first half of the
 * cycles has 100 light samples a second, all in the kernel, and the second half has 5 heavy ones.
 * Prints the most bytes that the profile held, and the kernel's share of what it has kept.
 */
#include <unistd.h>

#include "fake.h"
#include "locate/locate.h"

#define RING_BYTES	(4 << 20)

int main(void)
{
	static uint64_t ring[(RING_BYTES + (64 << 10)) / sizeof(uint64_t)];
	struct perf_event_mmap_page *page = (void *)ring;
	const char *data = (char *)ring + getpagesize();
	const struct perf_event_header *header;
	static struct profile profile;
	struct sampled sampled = {};
	size_t most = 0;

	for (int second = 0; second < 3600; second++) {
		int count = second < 1800 ? 100 : 5;

		*page = (struct perf_event_mmap_page){ .data_size = RING_BYTES };
		fake_fill_ring(page, (struct fake_samples){
			count, 1000000 / count, second < 1800 ? 100 : 0, STACK_BYTES,
		});
		for (size_t at = 0; at < page->data_head; at += header->size) {
			header = (const void *)(data + at);
			profile_add(&profile, &sampled, header);
		}
		profile_sweep_files(&profile);
		if (most < __sanitizer_get_current_allocated_bytes())
			most = __sanitizer_get_current_allocated_bytes();
	}
	profile_classify(&profile, false);
	printf("%zu %.1f\n", most,
	       100 * profile_cycles(&profile, KERNEL_WORKS) / profile_cycles(&profile, ALL_WORKS));
	return sampled.samples != 1800 * 105;
}
