// SPDX-License-Identifier: GPL-2.0
/*
 * The driver's placement against brute force, for every ordered set of up to five events,
 * repeats included. Prints how many sets it tried.
 */
#include <err.h>
#include <stdio.h>

#include "../../../drivers/perf/pxa/common/common.h"
#include "../selftests/pxa_pmu/lib/marvell.h"

#define DEPTH	5
/* Each set of PMNs, and L2's pair. */
#define SETS	16

struct block {
	struct pxa_slot slots[PXA_MAX_COUNTERS];
	int order[PXA_MAX_COUNTERS];
};

static enum board_signal signals[DEPTH];
static unsigned int counters[DEPTH];
static long sets;

static unsigned long key_of(int event)
{
	return (signals[event] * 64 + counters[event]) * 2;
}

static void check(int holds, int count, const char *what)
{
	if (!holds)
		errx(1, "%s, with the first %d of %#lx %#lx %#lx %#lx %#lx", what, count,
		     key_of(0), key_of(1), key_of(2), key_of(3), key_of(4));
}

static int place(struct block *block, int event)
{
	struct pxa_constraint constraint = { key_of(event), counters[event] };
	struct pxa_slot *slots[PXA_MAX_COUNTERS];
	int chosen;

	for (int n = 0; n < PXA_MAX_COUNTERS; n++)
		slots[n] = &block->slots[block->order[n]];
	chosen = pxa_place_event(slots, &constraint);
	for (int n = 0; n < PXA_MAX_COUNTERS; n++)
		block->order[n] = slots[n] - block->slots;
	if (chosen >= 0)
		slots[chosen]->users++;
	return chosen;
}

/* Every event is on one counter that can count it, with those like it and no others. */
static void check_places(const struct block *block, int count)
{
	int placed = 0;

	for (int n = 0; n < PXA_MAX_COUNTERS; n++) {
		const struct pxa_slot *slot = &block->slots[block->order[n]];
		int alike = 0;

		for (int event = 0; slot->users && event < count; event++) {
			if (key_of(event) != slot->constraint.key)
				continue;
			check(counters[event] & BIT(n), count, "an event is misplaced");
			alike++;
		}
		check(alike == slot->users, count, "a counter has the wrong events");
		placed += alike;
	}
	check(placed == count, count, "an event is lost");
}

/* Adds, to @count events, each new thing on each set of counters, and each repeat. */
static void try_all(int count, const struct block *before)
{
	for (int choice = 0; choice < SETS + count; choice++) {
		int repeated = choice - SETS, chosen, moved = 0, free = 0;
		struct block after = *before;

		sets++;
		signals[count] = repeated < 0 ? count + 1 : signals[repeated];
		counters[count] = repeated < 0 ? choice ?: ANY_L2 : counters[repeated];
		chosen = place(&after, count);
		check((chosen >= 0) == fits_with_sharing(signals, counters, count + 1), count + 1,
		      "wrong answer");
		check_places(&after, count + (chosen >= 0));
		for (int n = 0; n < PXA_MAX_COUNTERS; n++) {
			moved |= after.order[n] != before->order[n];
			free |= !before->slots[before->order[n]].users << n;
		}
		check(!moved || (chosen >= 0 && repeated < 0 && !(free & counters[count])),
		      count + 1, "a needless move");
		check(after.order[4] == 4 && after.order[5] == 5, count + 1, "a move in L2");
		if (chosen >= 0 && count + 1 < DEPTH)
			try_all(count + 1, &after);
	}
}

int main(void)
{
	struct block empty = { .order = { 0, 1, 2, 3, 4, 5 } };

	try_all(0, &empty);
	/* Counters that still hold the requests of events that have left. */
	for (int n = 0; n < PXA_MAX_COUNTERS; n++) {
		unsigned int allowed = BIT(n) & ANY_L2 ? ANY_L2 : PXA_ALL_COUNTERS;

		empty.slots[n].constraint.key = ((n % 4 + 1) * 64 + allowed) * 2;
		empty.slots[n].constraint.allowed = allowed;
	}
	try_all(0, &empty);
	printf("%ld\n", sets);
	return 0;
}
