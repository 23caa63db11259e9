// SPDX-License-Identifier: GPL-2.0
/* Exact placement of events on counters. It knows nothing of perf or the hardware. */
#include "common.h"

#define NEWCOMER	PXA_MAX_COUNTERS
/* Marks the key of a further counter for one thing, so that returning events try the first. */
#define OVERSPILL	1UL

/*
 * Frees one of the @wanted counters with the fewest moves, by a breadth-first search for an
 * augmenting path in a bipartite matching. If there is none, no placement at all will do.
 */
static int make_room(struct pxa_slot *slots[PXA_MAX_COUNTERS], u8 wanted)
{
	u8 queue[PXA_MAX_COUNTERS], taken_by[PXA_MAX_COUNTERS];
	int head = 0, tail = 0, n = NEWCOMER;
	u8 options = wanted, seen = 0;
	struct pxa_slot *vacant;

	do {
		for (int to = 0; to < PXA_MAX_COUNTERS; to++) {
			if (options & ~seen & BIT(to)) {
				taken_by[to] = n;
				queue[tail++] = to;
			}
		}
		seen |= options;
		if (head == tail)
			return -1;
		n = queue[head++];
		options = slots[n]->request.allowed;
	} while (slots[n]->users);

	for (vacant = slots[n]; taken_by[n] != NEWCOMER; n = taken_by[n])
		slots[n] = slots[taken_by[n]];
	slots[n] = vacant;
	return n;
}

/**
 * pxa_place() - find a counter for one more event
 * @slots: each counter's slot; reordered if some must move to other counters
 * @request: what the event wants
 *
 * Return: the counter whose slot now has the request, or -1 if the event does not fit.
 * Adding the event to the slot's users is left to the caller.
 */
int pxa_place(struct pxa_slot *slots[PXA_MAX_COUNTERS], const struct pxa_request *request)
{
	unsigned long key = request->key;
	int chosen = -1;

	for (int n = 0; n < PXA_MAX_COUNTERS; n++) {
		if ((slots[n]->request.key & ~OVERSPILL) != request->key)
			continue;
		if (slots[n]->users == PXA_MAX_SHARERS)
			key |= OVERSPILL;
		else if (slots[n]->users)
			return n;
		else if (chosen < 0 || slots[n]->request.key == request->key)
			chosen = n;
	}

	if (chosen < 0)
		chosen = make_room(slots, request->allowed);
	if (chosen >= 0)
		slots[chosen]->request = (struct pxa_request){ key, request->allowed };
	return chosen;
}
