/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FAKE_H
#define FAKE_H

#include "kernel.h"

/* The samples in user mode lie at random in the file ./mapped, if there is one. */
void fake_fill_ring(struct perf_event_mmap_page *ring, int samples, double kernel_share);

/* The sanitizer has this, but GCC has no header for it. */
size_t __sanitizer_get_current_allocated_bytes(void);

#endif
