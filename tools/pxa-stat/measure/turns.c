// SPDX-License-Identifier: GPL-2.0
/*
 * The sets of a PMU take turns, in a new random order each round, so that no set can keep step
 * with a program's own rhythm. The kernel's multiplexing starts each child on the same set.
 */
#include <unistd.h>

#include "measure.h"

/* A round lasts this part of the run so far: a short run gets enough, and a long one few. */
#define ROUND_EIGHTHS	3
#define SHORTEST_NS	(NSEC_PER_MSEC / 2)
/* From this length on, turns grow more slowly, so that a long run's phases each get several. */
#define LONG_NS		(40 * NSEC_PER_MSEC)
#define LONG_TURNS	32
/* With many threads a change is slow, and the limits are these multiples of its time. */
#define SHORTEST_CHANGES	4
#define LONGEST_CHANGES		50
#define READ_TRIES	1000

static void shuffle(struct rota *rota)
{
	for (int i = rota->nr_sets - 1; i > 0; i--) {
		int other = random() % (i + 1), set = rota->sets[i];

		rota->sets[i] = rota->sets[other];
		rota->sets[other] = set;
	}
}

uint64_t turns_begin(struct turns *turns, const struct counters *counters)
{
	uint64_t first_sets = 0;

	*turns = (struct turns){ .counters = counters };
	for (int number = 0; number < counters->plan->nr_sets; number++) {
		const struct set *set = &counters->plan->sets[number];
		struct rota *rota = &turns->rotas[set->pmu];

		if (set->takes_turns)
			rota->sets[rota->nr_sets++] = number;
		else
			first_sets |= BIT_ULL(number);
	}
	for (struct rota *rota = turns->rotas; rota < turns->rotas + NR_PMUS; rota++) {
		shuffle(rota);
		if (rota->nr_sets)
			first_sets |= BIT_ULL(rota->sets[0]);
	}
	return first_sets;
}

static void add_difference(struct reading *sum, const struct reading *now,
			   const struct reading *before)
{
	for (int i = 0; i < NR_COUNTERS; i++)
		sum->count[i] += now->count[i] - before->count[i];
	sum->enabled_ns += now->enabled_ns - before->enabled_ns;
	sum->running_ns += now->running_ns - before->running_ns;
	sum->lost += now->lost - before->lost;
}

void readings_add(struct readings *total, const struct readings *interval)
{
	for (int set = 0; set < MASK_BITS; set++)
		for (int batch = 0; batch < NR_BATCHES; batch++)
			add_difference(&total->of[set][batch], &interval->of[set][batch],
				       &(struct reading){});
	sampled_add(&total->sampled, &interval->sampled);
	timing_add(&total->timing, interval->timing);
	total->nr_runs = interval->nr_runs;
	total->seconds += interval->seconds;
	total->alignment_traps += interval->alignment_traps;
	total->has_lost_a_task |= interval->has_lost_a_task;
	total->wake_ups += interval->wake_ups;
	total->own_seconds += interval->own_seconds;
}

/* If the set cannot be read now, its counts are not lost, but go into a later batch. */
static bool collect(struct turns *turns, int set, struct readings *readings)
{
	int round = turns->rotas[turns->counters->plan->sets[set].pmu].round;
	struct reading *batch = &readings->of[set][round % NR_BATCHES];
	struct reading *before = &turns->totals[set], now = *before;

	if (!counters_read(turns->counters, set, &now))
		return false;
	add_difference(batch, &now, before);
	*before = now;
	return true;
}

void turns_change(struct turns *turns, struct readings *readings)
{
	for (struct rota *rota = turns->rotas; rota < turns->rotas + NR_PMUS; rota++) {
		if (!rota->nr_sets)
			continue;
		counters_enable(turns->counters, rota->sets[rota->now], false);
		collect(turns, rota->sets[rota->now], readings);
		if (++rota->now == rota->nr_sets) {
			rota->now = 0;
			rota->round++;
			shuffle(rota);
		}
		counters_enable(turns->counters, rota->sets[rota->now], true);
	}
}

int turns_in_a_round(const struct turns *turns)
{
	return max_u64(turns->rotas[PMU_CORE].nr_sets, turns->rotas[PMU_MC].nr_sets);
}

uint64_t turn_length_ns(const struct turns *turns, uint64_t age_ns, uint64_t change_ns)
{
	uint64_t length = max_u64(age_ns * ROUND_EIGHTHS / 8 / turns_in_a_round(turns),
				  max_u64(SHORTEST_NS, SHORTEST_CHANGES * change_ns));
	uint64_t longest = max_u64(max_u64(LONG_NS, age_ns / LONG_TURNS),
				   LONGEST_CHANGES * change_ns);

	return min_u64(length, longest);
}

void turns_collect(struct turns *turns, struct readings *readings)
{
	for (int set = 0; set < turns->counters->plan->nr_sets; set++) {
		/* A task in the middle of fork() or exit() needs the CPU to finish it. */
		for (int tries = 1; !collect(turns, set, readings); tries++) {
			if (tries == READ_TRIES)
				err(EXIT_TROUBLE, "cannot read the counters");
			usleep(1000);
		}
	}
}
