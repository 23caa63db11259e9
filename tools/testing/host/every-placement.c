// SPDX-License-Identifier: GPL-2.0
/* The driver's scheduler against brute force, for every ordered set of up to four events. */
#include <err.h>
#include <stdio.h>
#include <string.h>

#include "../../../drivers/perf/pxa/common/placement.h"
#include "../selftests/pxa_pmu/lib/marvell.h"

/* Each row as the driver may place it, then every set of counters that "exact" can ask for. */
static unsigned int choices[NR_CORE_ROWS + PXA_ALL_COUNTERS];
static unsigned int events[PXA_NR_COUNTERS];
static long sets;

static void check(int holds, int count, const char *what)
{
	if (!holds)
		errx(1, "%s, with the first %d of %#x %#x %#x %#x", what, count, events[0],
		     events[1], events[2], events[3]);
}

/* Adds each choice in turn to @count events, which are placed as @before says. */
static void try_all(int count, const u8 *before)
{
	for (size_t i = 0; i < sizeof(choices) / sizeof(*choices); i++) {
		u8 after[PXA_NR_COUNTERS], moved[PXA_NR_COUNTERS], chain[PXA_NR_COUNTERS];
		unsigned int free = 0;
		int length;

		sets++;
		events[count] = choices[i];
		memcpy(after, before, sizeof(after));
		length = pxa_schedule(after, choices[i], chain);
		check(!!length == fits(events, count + 1, 0), count + 1, "wrong answer");

		memcpy(moved, before, sizeof(moved));
		for (int at = 0; at < length; at++)
			moved[chain[at]] = at + 1 < length ? before[chain[at + 1]] : choices[i];
		check(!memcmp(moved, after, sizeof(after)), count + 1, "wrong moves");
		if (!length)
			continue;

		check(!before[chain[0]], count + 1, "an event is overwritten");
		for (int n = 0; n < PXA_NR_COUNTERS; n++) {
			check(!after[n] || after[n] & BIT(n), count + 1, "an event is misplaced");
			free |= !before[n] << n;
		}
		check(length == 1 || !(free & choices[i]), count + 1, "a needless move");
		if (count + 1 < PXA_NR_COUNTERS)
			try_all(count + 1, after);
	}
}

int main(void)
{
	const u8 empty[PXA_NR_COUNTERS] = {};

	for (int i = 0; i < NR_CORE_ROWS; i++)
		choices[i] = counters_for(&core_rows[i]);
	for (unsigned int counters = 1; counters <= PXA_ALL_COUNTERS; counters++)
		choices[NR_CORE_ROWS + counters - 1] = counters;
	try_all(0, empty);
	printf("%ld\n", sets);
	return 0;
}
