// SPDX-License-Identifier: GPL-2.0
/*
 * Placement of events on counters. Most events work on only some of the counters, so adding one
 * may require moving others. This file depends on neither perf nor the hardware, which lets a test
 * on the host compare it with brute force.
 */
#include "common.h"

#define NEW_EVENT	PXA_MAX_COUNTERS
/*
 * When more than PXA_MAX_SHARERS events have the same key, they take a further counter. This bit
 * is set in that counter's key, so that events which are scheduled in again try the first counter
 * first.
 */
#define KEY_SECONDARY	1UL

/*
 * Free one of the @wanted counters with the fewest moves, and return its index. This is a
 * breadth-first search for an augmenting path in a bipartite matching, so it returns -1 only if no
 * placement at all has room.
 */
static int free_a_counter(struct pxa_slot *slots[PXA_MAX_COUNTERS], u8 wanted)
{
	u8 queue[PXA_MAX_COUNTERS], moves_from[PXA_MAX_COUNTERS];
	int head = 0, tail = 0, n = NEW_EVENT;
	u8 options = wanted, seen = 0;
	struct pxa_slot *vacant;

	do {
		for (int to = 0; to < PXA_MAX_COUNTERS; to++) {
			if (options & ~seen & BIT(to)) {
				moves_from[to] = n;
				queue[tail++] = to;
			}
		}
		seen |= options;
		if (head == tail)
			return -1;
		n = queue[head++];
		options = slots[n]->constraint.allowed;
	} while (slots[n]->users);

	for (vacant = slots[n]; moves_from[n] != NEW_EVENT; n = moves_from[n])
		slots[n] = slots[moves_from[n]];
	slots[n] = vacant;
	return n;
}

/**
 * pxa_place_event() - find a counter for one more event
 * @slots: each counter's slot. The array is reordered if events must move to other counters.
 * @constraint: the new event's constraint
 *
 * The caller must add the event to the users of the chosen slot.
 *
 * Return: the counter whose slot now has @constraint, or -1 if the event does not fit.
 */
int pxa_place_event(struct pxa_slot *slots[PXA_MAX_COUNTERS],
		    const struct pxa_constraint *constraint)
{
	unsigned long key = constraint->key;
	int chosen = -1;

	for (int n = 0; n < PXA_MAX_COUNTERS; n++) {
		if ((slots[n]->constraint.key & ~KEY_SECONDARY) != constraint->key)
			continue;
		if (slots[n]->users == PXA_MAX_SHARERS)
			key |= KEY_SECONDARY;
		else if (slots[n]->users)
			return n;
		else if (chosen < 0 || slots[n]->constraint.key == constraint->key)
			chosen = n;
	}

	if (chosen < 0)
		chosen = free_a_counter(slots, constraint->allowed);
	if (chosen >= 0)
		slots[chosen]->constraint = (struct pxa_constraint){ key, constraint->allowed };
	return chosen;
}
