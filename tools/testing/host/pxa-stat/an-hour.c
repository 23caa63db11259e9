// SPDX-License-Identifier: GPL-2.0
/* Prints the most bytes that a profile holds in an hour of samples, scattered over ./mapped. */
#include <unistd.h>

#include "fake.h"
#include "locate/locate.h"

#define SAMPLES_A_SECOND	500
#define RING_BYTES		(128 << 10)

int main(void)
{
	char *ring = allocated(malloc(getpagesize() + RING_BYTES));
	struct perf_event_mmap_page *page = (void *)ring;
	static struct profile profile;
	struct sampled sampled = {};
	size_t most = 0;

	for (int second = 0; second < 3600; second++) {
		*page = (struct perf_event_mmap_page){ .data_size = RING_BYTES };
		fake_fill_ring(page, SAMPLES_A_SECOND, 20);
		profile_add(&profile, &sampled, ring + getpagesize(), page->data_head);
		if (most < __sanitizer_get_current_allocated_bytes())
			most = __sanitizer_get_current_allocated_bytes();
	}
	free(ring);
	printf("%zu\n", most);
	return sampled.samples != 3600 * SAMPLES_A_SECOND;
}
