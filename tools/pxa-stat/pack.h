/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PACK_H
#define PACK_H

#include "common.h"

/* Whether the counters of one PMU can hold these events at once. */
bool events_fit(uint64_t some_events);

/*
 * Fills @sets, which has MASK_BITS places, with as few sets of events as will do. Each set
 * fits the counters, and each of @needs lies whole in one. Returns the number of sets.
 */
int pack(const uint64_t *needs, int nr_needs, uint64_t *sets);

#endif
