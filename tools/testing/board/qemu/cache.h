/* SPDX-License-Identifier: GPL-2.0 */
/* Sets with LRU replacement, from which the caches and TLBs are made. */
#ifndef PXA168_CACHE_H
#define PXA168_CACHE_H

#define WAYS 4

/* A set is an array of these, the most recently used first. */
struct entry {
	uint32_t tag;	/* a line's or page's number plus one; 0 is empty */
	uint32_t data;
};

#define set_for(sets, number)	((sets)[(number) % ARRAY_SIZE(sets)])

static inline struct entry *set_put_first(struct entry *set, int from, struct entry entry)
{
	/* A loop that only moves them would become a call to memmove(). */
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

/* Returns the entry that had to go. */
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
