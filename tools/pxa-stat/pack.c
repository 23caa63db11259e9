// SPDX-License-Identifier: GPL-2.0
/* Packs events into the fewest sets that fit the counters. */
#include <string.h>

#include "events.h"
#include "pack.h"

static bool can_place(const uint8_t *choices, int count, unsigned int taken)
{
	if (!count)
		return true;
	for (unsigned int free = *choices & ~taken; free; free &= free - 1)
		if (can_place(choices + 1, count - 1, taken | (free & -free)))
			return true;
	return false;
}

bool events_fit(uint64_t some_events)
{
	uint8_t choices[NR_COUNTERS];
	int count = 0;

	while (some_events) {
		if (count == NR_COUNTERS)
			return false;
		choices[count++] = events[take_bit(&some_events)].counters;
	}
	return can_place(choices, count, 0);
}

struct packing {
	uint64_t needs[MASK_BITS];
	int nr_needs;
	uint64_t *sets;
	int nr_sets;
};

/* Largest first, since those are hardest to place. One that lies within another is dropped. */
static void take_needs(struct packing *packing, const uint64_t *needs, int nr_needs)
{
	for (int size = NR_COUNTERS; size; size--) {
		for (int i = 0; i < nr_needs; i++) {
			bool wanted = __builtin_popcountll(needs[i]) == size;

			for (int j = 0; wanted && j < packing->nr_needs; j++)
				wanted = !has_all(packing->needs[j], needs[i]);
			if (wanted)
				packing->needs[packing->nr_needs++] = needs[i];
		}
	}
}

static int count_homes(const struct packing *packing, uint64_t need)
{
	int homes = 0;

	for (int set = 0; set < packing->nr_sets; set++)
		homes += events_fit(packing->sets[set] | need);
	return homes;
}

/* Needs that cannot share a set each start one. That leaves little to search. */
static void start_sets(struct packing *packing)
{
	int left = 0;

	for (int i = 0; i < packing->nr_needs; i++) {
		if (count_homes(packing, packing->needs[i]))
			packing->needs[left++] = packing->needs[i];
		else
			packing->sets[packing->nr_sets++] = packing->needs[i];
	}
	packing->nr_needs = left;
}

/* A dead end then shows early. Returns false if some need has no home at all. */
static bool put_hardest_first(struct packing *packing, int first)
{
	int fewest = MASK_BITS + 1;

	for (int i = first; i < packing->nr_needs && fewest > 1; i++) {
		uint64_t need = packing->needs[i];
		int homes = count_homes(packing, need);

		if (homes < fewest) {
			fewest = homes;
			packing->needs[i] = packing->needs[first];
			packing->needs[first] = need;
		}
	}
	return fewest;
}

/* Tries every way to add the needs from @first on. On failure the sets are as they were. */
static bool place_from(struct packing *packing, int first)
{
	if (first == packing->nr_needs)
		return true;
	if (!put_hardest_first(packing, first))
		return false;

	for (int set = 0; set < packing->nr_sets; set++) {
		uint64_t before = packing->sets[set], after = before | packing->needs[first];

		if (!events_fit(after))
			continue;
		packing->sets[set] = after;
		if (place_from(packing, first + 1))
			return true;
		packing->sets[set] = before;
		/* The sets after an empty one are empty too, and would fail the same way. */
		if (!before)
			break;
	}
	return false;
}

int pack(const uint64_t *needs, int nr_needs, uint64_t *sets)
{
	struct packing packing = { .sets = sets };

	take_needs(&packing, needs, nr_needs);
	start_sets(&packing);
	while (!place_from(&packing, 0))
		sets[packing.nr_sets++] = 0;
	return packing.nr_sets;
}
