// SPDX-License-Identifier: GPL-2.0
/* Adds the samples up by function, and finds the functions that took the most. */
#include "locate.h"

static int compare_texts(const char *a, const char *b)
{
	return a == b ? 0 : strcmp(a ?: "", b ?: "");
}

static const char *program_name(const struct blame *blame)
{
	return blame->program ? blame->program->name : NULL;
}

/* Functions compare by name and path, so inlined copies and rebuilt files add up as one. */
static int compare_functions(const struct blame *a, const struct blame *b)
{
	const struct function *one = a->location->function, *other = b->location->function;

	return compare_texts(a->function, b->function) ?:
	       compare_texts(program_name(a), program_name(b)) ?:
	       compare_texts(path_of(one), path_of(other)) ?:
	       a->function ? 0 : (one->start > other->start) - (one->start < other->start);
}

bool is_same_function(const struct blame *a, const struct blame *b)
{
	return !compare_functions(a, b);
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

static bool is_same_entry(const struct query *query, const struct blame *a, const struct blame *b)
{
	return is_same_function(a, b) && !(query->splits_by_via && compare_texts(a->via, b->via));
}

static void enter(struct ranking *ranking, const struct tally *entry)
{
	int at = ranking->count;

	ranking->count += ranking->count < MOST_FUNCTIONS;
	for (; at && ranking->top[at - 1].weight < entry->weight; at--)
		if (at < MOST_FUNCTIONS)
			ranking->top[at] = ranking->top[at - 1];
	if (at < MOST_FUNCTIONS)
		ranking->top[at] = *entry;
}

/* Sums the first function of the sorted entries into @sum, and returns where the next begins. */
static const struct tally *sum_function(const struct query *query, const struct tally *first,
					const struct tally *end, struct tally *sum)
{
	double line_weight = 0, busiest = 0;
	const struct tally *entry;

	*sum = (struct tally){ first->blame };
	for (entry = first; entry < end; entry++) {
		if (!is_same_entry(query, &first->blame, &entry->blame))
			break;
		if (entry > first && compare_entries(entry - 1, entry))
			line_weight = 0;
		line_weight += entry->weight;
		sum->weight += entry->weight;
		if (line_weight > busiest) {
			busiest = line_weight;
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

/* With a @callee, only its samples count, and they are charged to its callers. */
static bool find_blame(const struct profile *profile, const struct query *query,
		       const struct blame *callee, struct sample *sample, struct blame *blame)
{
	if (query->works && ((sample->in_kernel && profile->skips_kernel) ||
			     !(query->works & BIT_ULL(sample_work(sample)))))
		return false;
	if (!query->blame(sample, blame))
		return false;
	return !callee ||
	       (is_same_entry(query, blame, callee) && query->blame_caller(sample, blame));
}

static struct ranking rank(const struct profile *profile, struct query query,
			   const struct blame *callee, double least)
{
	const struct reservoir *reservoir = query.reservoir;
	struct tally *entries = allocated(calloc(reservoir->count + 1, sizeof(*entries)));
	struct ranking ranking = { .query = query };
	struct tally *end = entries, sum;

	for (int i = 0; i < reservoir->count; i++) {
		end->weight = reservoir->samples[i]->weight;
		end += find_blame(profile, &query, callee, reservoir->samples[i], &end->blame);
	}
	qsort(entries, end - entries, sizeof(*entries), compare_entries);
	for (const struct tally *next = entries; next < end;) {
		next = sum_function(&query, next, end, &sum);
		if (sum.weight >= least)
			enter(&ranking, &sum);
	}
	free(entries);
	return ranking;
}

struct ranking rank_hottest(const struct profile *profile, double least)
{
	struct query query = { &profile->on_cpu, ALL_WORKS, blame_innermost, blame_caller };

	return rank(profile, query, NULL, least);
}

struct ranking rank_call_sites(const struct profile *profile, uint64_t works, double least)
{
	struct query query = { &profile->on_cpu, works, blame_call_site, blame_next_caller, true };

	return rank(profile, query, NULL, least);
}

struct ranking rank_own_functions(const struct profile *profile, double least)
{
	struct query query = { &profile->on_cpu, PROGRAM_WORKS, blame_function, blame_next_caller };
	struct ranking ranking = rank(profile, query, NULL, least);

	for (int i = 0; i < ranking.count; i++)
		ranking.top[i].blame.line = source_of(ranking.top[i].blame.location)->line;
	return ranking;
}

struct ranking rank_waits(const struct profile *profile, double least)
{
	struct query query = { &profile->off_cpu, 0, blame_wait, blame_next_caller, true };

	return rank(profile, query, NULL, least);
}

struct ranking rank_callers(const struct profile *profile, const struct ranking *ranking, int index,
			    double least)
{
	return rank(profile, ranking->query, &ranking->top[index].blame, least);
}
