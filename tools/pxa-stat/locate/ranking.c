// SPDX-License-Identifier: GPL-2.0
/* Adds the samples up by function, and finds the functions that took the most. */
#include "locate.h"

struct query {
	uint64_t works;
	bool (*blame)(struct sample *sample, struct blame *blame);
	const struct tally *callee;	/* if not NULL, only its samples count */
	bool splits_by_via;
};

static int compare_texts(const char *a, const char *b)
{
	return a == b ? 0 : strcmp(a ?: "", b ?: "");
}

/* A function is one wherever it is inlined, and in every copy of its file that ran. */
static int compare_functions(const struct blame *a, const struct blame *b)
{
	const struct function *one = a->location->function, *other = b->location->function;

	return compare_texts(a->function, b->function) ?:
	       compare_texts(path_of(one), path_of(other)) ?:
	       a->function ? 0 : (one->start > other->start) - (one->start < other->start);
}

static int compare_lines(const struct blame *a, const struct blame *b)
{
	uint32_t one = a->location->address, other = b->location->address;

	return a->line || b->line ? compare_texts(a->line, b->line) : (one > other) - (one < other);
}

static int compare_entries(const void *a, const void *b)
{
	const struct blame *one = &((const struct tally *)a)->blame;
	const struct blame *other = &((const struct tally *)b)->blame;

	return compare_functions(one, other) ?: compare_texts(one->via, other->via) ?:
	       compare_lines(one, other);
}

static void enter(struct ranking *ranking, const struct tally *entry)
{
	int at = ranking->count;

	ranking->count += ranking->count < MOST_FUNCTIONS;
	for (; at && ranking->top[at - 1].cycles < entry->cycles; at--)
		if (at < MOST_FUNCTIONS)
			ranking->top[at] = ranking->top[at - 1];
	if (at < MOST_FUNCTIONS)
		ranking->top[at] = *entry;
}

/* Sums the first function of the sorted entries into @sum, and returns where the next begins. */
static const struct tally *sum_function(const struct query *query, const struct tally *first,
					const struct tally *end, struct tally *sum)
{
	double line_cycles = 0, busiest = 0;
	const struct tally *entry;

	*sum = (struct tally){ first->blame };
	for (entry = first; entry < end; entry++) {
		if (compare_functions(&first->blame, &entry->blame) ||
		    (query->splits_by_via && compare_texts(first->blame.via, entry->blame.via)))
			break;
		if (entry > first && compare_entries(entry - 1, entry))
			line_cycles = 0;
		line_cycles += entry->cycles;
		sum->cycles += entry->cycles;
		if (line_cycles > busiest) {
			busiest = line_cycles;
			sum->blame = entry->blame;
		}
	}
	return entry;
}

static bool blame_innermost(struct sample *sample, struct blame *blame)
{
	struct location *frame = innermost_frame(sample);

	*blame = (struct blame){ frame, frame->function->name };
	return true;
}

static bool is_wanted(const struct profile *profile, const struct query *query,
		      struct sample *sample)
{
	struct blame innermost;

	if ((sample->in_kernel && profile->skips_kernel) ||
	    !(query->works & BIT_ULL(sample_work(sample))))
		return false;
	return !query->callee || (blame_innermost(sample, &innermost) &&
				  !compare_functions(&innermost, &query->callee->blame));
}

static struct ranking rank(const struct profile *profile, struct query query, double least)
{
	struct tally *entries = allocated(calloc(profile->nr_samples + 1, sizeof(*entries)));
	struct tally *end = entries, sum;
	struct ranking ranking = {};

	for (int i = 0; i < profile->nr_samples; i++) {
		struct sample *sample = profile->samples[i];

		end->cycles = sample->cycles;
		end += is_wanted(profile, &query, sample) && query.blame(sample, &end->blame);
	}
	qsort(entries, end - entries, sizeof(*entries), compare_entries);
	for (const struct tally *next = entries; next < end;) {
		next = sum_function(&query, next, end, &sum);
		if (sum.cycles >= least)
			enter(&ranking, &sum);
	}
	free(entries);
	return ranking;
}

struct ranking rank_hottest(const struct profile *profile, double least)
{
	return rank(profile, (struct query){ ALL_WORKS, blame_innermost }, least);
}

struct ranking rank_callers(const struct profile *profile, const struct tally *callee,
			    double least)
{
	return rank(profile, (struct query){ ALL_WORKS, blame_caller, callee }, least);
}

struct ranking rank_call_sites(const struct profile *profile, uint64_t works, double least)
{
	struct query query = { works, blame_call_site, .splits_by_via = true };

	return rank(profile, query, least);
}

struct ranking rank_own_functions(const struct profile *profile, double least)
{
	struct ranking ranking = rank(profile, (struct query){ PROGRAM_WORKS, blame_function },
				      least);

	for (struct tally *entry = ranking.top; entry < ranking.top + ranking.count; entry++)
		entry->blame.line = source_of(entry->blame.location)->line;
	return ranking;
}
