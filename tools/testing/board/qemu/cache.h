/* SPDX-License-Identifier: GPL-2.0 */
/* A four-way LRU set, from which the caches and TLBs are made. */
#ifndef PXA168_CACHE_H
#define PXA168_CACHE_H

#define WAYS 4

struct entry {
	uint32_t tag;	/* a line's or page's number plus one; 0 is empty */
	uint32_t data;	/* a line's dirty flag, or a page's frame */
};

struct set {
	struct entry way[WAYS];	/* most recently used first */
};

#define set_for(sets, number)	(&(sets)[(number) % ARRAY_SIZE(sets)])

static inline struct entry *set_put_first(struct set *set, int from, struct entry entry)
{
	for (; from; from--)
		set->way[from] = set->way[from - 1];
	set->way[0] = entry;
	return set->way;
}

static inline struct entry *set_find(struct set *set, uint32_t number)
{
	if (likely(set->way[0].tag == number + 1))
		return set->way;
	for (int i = 1; i < WAYS; i++)
		if (set->way[i].tag == number + 1)
			return set_put_first(set, i, set->way[i]);
	return NULL;
}

/* Returns the entry that had to go. */
static inline struct entry set_insert(struct set *set, uint32_t number, uint32_t data)
{
	struct entry victim = set->way[WAYS - 1];

	set_put_first(set, WAYS - 1, (struct entry){ number + 1, data });
	return victim;
}

#endif
