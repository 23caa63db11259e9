// SPDX-License-Identifier: GPL-2.0
/*
 * Multiplexes the sets of each PMU. Each set gets one time slice in a round, and the order is drawn
 * anew for each round, so that no set can keep step with a loop in the program. The kernel's own
 * multiplexing would not do, because it starts each new child on the same set.
 */
#include <unistd.h>

#include "measure.h"

/*
 * A round lasts 3/8 of the run so far, so that a short run gets enough rounds and a long run is
 * seldom disturbed.
 */
#define ROUND_EIGHTHS	3
#define SHORTEST_NS	(NSEC_PER_MSEC / 2)
/* From this length on, slices grow more slowly, so that a long run's phases each get several. */
#define LONG_NS		(40 * NSEC_PER_MSEC)
#define LONG_SLICES	32
/* With many threads a rotation is slow, so a slice's limits are also multiples of its cost. */
#define SHORTEST_ROTATIONS	4
#define LONGEST_ROTATIONS	50
#define READ_TRIES	1000

static void shuffle(struct rotation *rotation)
{
	for (int i = rotation->nr_sets - 1; i > 0; i--) {
		int other = random() % (i + 1), set = rotation->sets[i];

		rotation->sets[i] = rotation->sets[other];
		rotation->sets[other] = set;
	}
}

uint64_t mux_begin(struct mux *mux, const struct counters *counters)
{
	uint64_t first_sets = 0;

	*mux = (struct mux){ .counters = counters };
	for (int number = 0; number < counters->plan->nr_sets; number++) {
		const struct set *set = &counters->plan->sets[number];
		struct rotation *rotation = &mux->rotations[set->pmu];

		if (set->is_multiplexed)
			rotation->sets[rotation->nr_sets++] = number;
		else
			first_sets |= BIT_ULL(number);
	}
	for (int pmu = 0; pmu < NR_PMUS; pmu++) {
		struct rotation *rotation = &mux->rotations[pmu];

		shuffle(rotation);
		if (rotation->nr_sets)
			first_sets |= BIT_ULL(rotation->sets[0]);
	}
	return first_sets;
}

/* Returns false if the set cannot be read now. Its counts then go into a later batch. */
static bool collect(struct mux *mux, int set, struct readings *readings)
{
	int round = mux->rotations[mux->counters->plan->sets[set].pmu].round;
	struct reading *batch = &readings->of[set][round % NR_BATCHES];
	struct reading *before = &mux->totals[set], now = *before;

	if (!counters_read(mux->counters, set, &now))
		return false;
	reading_add_increase(batch, &now, before);
	*before = now;
	return true;
}

void mux_rotate(struct mux *mux, struct readings *readings)
{
	for (int pmu = 0; pmu < NR_PMUS; pmu++) {
		struct rotation *rotation = &mux->rotations[pmu];

		if (!rotation->nr_sets)
			continue;
		counters_enable(mux->counters, rotation->sets[rotation->now], false);
		collect(mux, rotation->sets[rotation->now], readings);
		if (++rotation->now == rotation->nr_sets) {
			rotation->now = 0;
			rotation->round++;
			shuffle(rotation);
		}
		counters_enable(mux->counters, rotation->sets[rotation->now], true);
	}
}

int mux_nr_sets(const struct mux *mux)
{
	return max_u64(mux->rotations[PMU_CORE].nr_sets, mux->rotations[PMU_MC].nr_sets);
}

uint64_t mux_slice_ns(const struct mux *mux, uint64_t age_ns, uint64_t rotation_ns)
{
	uint64_t length = max_u64(age_ns * ROUND_EIGHTHS / 8 / mux_nr_sets(mux),
				  max_u64(SHORTEST_NS, SHORTEST_ROTATIONS * rotation_ns));
	uint64_t longest = max_u64(max_u64(LONG_NS, age_ns / LONG_SLICES),
				   LONGEST_ROTATIONS * rotation_ns);

	return min_u64(length, longest);
}

void mux_collect(struct mux *mux, struct readings *readings)
{
	for (int set = 0; set < mux->counters->plan->nr_sets; set++) {
		/* Reading fails during a task's fork() or exit(). Sleep, so that it can finish. */
		for (int tries = 1; !collect(mux, set, readings); tries++) {
			if (tries == READ_TRIES)
				err(EXIT_TROUBLE, "cannot read the counters");
			usleep(1000);
		}
	}
}
