/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FAKE_H
#define FAKE_H

#include "kernel.h"

#define FAKE_SYS_READ	0xc0008000

struct fake_samples {
	int count;
	uint64_t period;
	double kernel_share;
	int stack_bytes;
	pid_t pid;		/* if it is not 0, the code is generated */
};

/* The samples' user code lies at random in the file ./mapped, if there is one. */
void fake_fill_ring(struct perf_event_mmap_page *ring, struct fake_samples samples);

/* The sanitizer has this, but GCC has no header for it. */
size_t __sanitizer_get_current_allocated_bytes(void);

#endif
