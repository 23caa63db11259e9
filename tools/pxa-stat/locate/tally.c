// SPDX-License-Identifier: GPL-2.0
/* Cycles by place, and from those the functions that took the most. */
#include "locate.h"

#define MOST_HITS	32768

struct hit {
	struct place place;
	double cycles;
};

static int by_place(const void *a, const void *b)
{
	return compare_places(&((const struct hit *)a)->place, &((const struct hit *)b)->place);
}

static int by_cycles(const void *a, const void *b)
{
	return compare(((const struct hit *)b)->cycles, ((const struct hit *)a)->cycles);
}

static void merge(struct tally *tally)
{
	struct hit *hits = tally->hits;
	int kept = 0;

	if (!tally->count)
		return;
	qsort(hits, tally->count, sizeof(*hits), by_place);
	for (int i = 1; i < tally->count; i++) {
		if (by_place(&hits[kept], &hits[i]))
			hits[++kept] = hits[i];
		else
			hits[kept].cycles += hits[i].cycles;
	}
	tally->count = kept + 1;
}

/* When it is full, the places that were seldom seen give way. */
void tally_add(struct tally *tally, struct place place, double cycles)
{
	if (tally->count == MOST_HITS) {
		merge(tally);
		if (tally->count > MOST_HITS / 2) {
			qsort(tally->hits, tally->count, sizeof(struct hit), by_cycles);
			tally->count = MOST_HITS / 2;
		}
	}
	tally->hits = grown(tally->hits, tally->count, sizeof(struct hit));
	tally->hits[tally->count++] = (struct hit){ place.file ? place : (struct place){}, cycles };
}

static const char *name_at(struct place place)
{
	const uint32_t *helper = code_at(place).helper;
	const struct symbol *symbol = helper ? NULL : symbol_at(place);

	return helper ? helper_name(helper) : symbol ? symbol->name : NULL;
}

static void enter(struct ranking *ranking, const struct function *function)
{
	int place = ranking->count;

	ranking->count += ranking->count < MOST_FUNCTIONS;
	for (; place && ranking->top[place - 1].cycles < function->cycles; place--)
		if (place < MOST_FUNCTIONS)
			ranking->top[place] = ranking->top[place - 1];
	if (place < MOST_FUNCTIONS)
		ranking->top[place] = *function;
}

/* The hits are those of one file, in order. All that have no name make one entry. */
static void rank_file(struct ranking *ranking, const struct hit *hits, int count)
{
	struct function unnamed = { .hottest = hits->place }, named = {};
	double hottest = 0;

	for (const struct hit *hit = hits; hit < hits + count; hit++) {
		const char *name = name_at(hit->place);

		if (!name) {
			unnamed.cycles += hit->cycles;
			continue;
		}
		if (name != named.name) {
			if (named.name)
				enter(ranking, &named);
			named = (struct function){ .name = name };
			hottest = 0;
		}
		named.cycles += hit->cycles;
		if (hit->cycles > hottest) {
			hottest = hit->cycles;
			named.hottest = hit->place;
		}
	}
	if (named.name)
		enter(ranking, &named);
	if (unnamed.cycles)
		enter(ranking, &unnamed);
}

/* Reading a file's symbols takes time, so one that has less than @least cycles is passed over. */
void tally_rank(struct tally *tally, double least, struct ranking *ranking)
{
	const struct hit *hits = tally->hits;
	int first = 0;
	double cycles = 0;

	merge(tally);
	*ranking = (struct ranking){};
	for (int i = 0; i < tally->count; i++) {
		cycles += hits[i].cycles;
		if (i + 1 < tally->count && hits[i + 1].place.file == hits[i].place.file)
			continue;
		if (cycles >= least)
			rank_file(ranking, &hits[first], i + 1 - first);
		first = i + 1;
		cycles = 0;
	}
	while (ranking->count && ranking->top[ranking->count - 1].cycles < least)
		ranking->count--;
}
