/* SPDX-License-Identifier: GPL-2.0 */
/* Set-associative lookup with LRU replacement, for the caches and the TLBs. */
#ifndef PXA168_CACHE_H
#define PXA168_CACHE_H

#define WAYS 4

/* A set is an array of WAYS entries, ordered from the most to the least recently used. */
struct entry {
	uint32_t tag;	/* the number of the line or page plus one, or 0 if the entry is empty */
	uint32_t data;
};

#define set_for(sets, number)	((sets)[(number) % ARRAY_SIZE(sets)])

static inline struct entry *set_put_first(struct entry *set, int from, struct entry entry)
{
	/* Swap the entries along, because gcc turns a plain shift into a slower memmove(). */
	for (int i = 0; i <= from; i++) {
		struct entry next = set[i];

		set[i] = entry;
		entry = next;
	}
	return set;
}

static inline struct entry *set_find(struct entry *set, uint32_t number)
{
	if (likely(set->tag == number + 1))
		return set;
	for (int i = 1; i < WAYS; i++)
		if (set[i].tag == number + 1)
			return set_put_first(set, i, set[i]);
	return NULL;
}

/* Insert an entry as the most recently used, and return the one that it evicts. */
static inline struct entry set_insert(struct entry *set, uint32_t number, uint32_t data)
{
	struct entry victim = set[WAYS - 1];

	set_put_first(set, WAYS - 1, (struct entry){ number + 1, data });
	return victim;
}

static inline void set_remove(struct entry *set, uint32_t number)
{
	if (!set_find(set, number))
		return;
	memmove(set, set + 1, (WAYS - 1) * sizeof(*set));
	set[WAYS - 1] = (struct entry){};
}

#endif
