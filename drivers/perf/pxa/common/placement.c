// SPDX-License-Identifier: GPL-2.0
/* Exact placement of events on counters. It knows nothing of perf or the hardware. */
#include "placement.h"

#define NEWCOMER	PXA_NR_COUNTERS

/**
 * pxa_schedule() - make room for one more event, with the fewest moves
 * @allowed: for each counter, where its event may run, or 0 if it is free;
 *	updated on success
 * @wanted: where the new event may run
 * @chain: the moves, in the order to make them. chain[0] is a free counter, the
 *	event on chain[i + 1] moves to chain[i], and the new one takes the last.
 *
 * This is a breadth-first search for an augmenting path in a bipartite matching.
 * When there is none, no placement at all holds these events.
 *
 * Return: the length of @chain, or 0 if the event does not fit.
 */
int pxa_schedule(u8 allowed[PXA_NR_COUNTERS], u8 wanted, u8 chain[PXA_NR_COUNTERS])
{
	u8 queue[PXA_NR_COUNTERS], taken_by[PXA_NR_COUNTERS];
	int head = 0, tail = 0, length = 0, n = NEWCOMER;
	u8 options = wanted, seen = 0;

	do {
		for (int to = 0; to < PXA_NR_COUNTERS; to++) {
			if (options & ~seen & BIT(to)) {
				taken_by[to] = n;
				queue[tail++] = to;
			}
		}
		seen |= options;
		if (head == tail)
			return 0;
		n = queue[head++];
		options = allowed[n];
	} while (options);

	for (; n != NEWCOMER; n = taken_by[n]) {
		allowed[n] = taken_by[n] == NEWCOMER ? wanted : allowed[taken_by[n]];
		chain[length++] = n;
	}
	return length;
}
