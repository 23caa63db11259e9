// SPDX-License-Identifier: GPL-2.0
/* The events that the metrics use. */
#include <assert.h>
#include <string.h>

#include "metrics.h"

const struct event events[] = {
#include "events.def"
	{ "page-faults", "page-faults", PMU_SOFTWARE, 0xf, BOTH_MODES },
	{ "context-switches", "context-switches", PMU_SOFTWARE, 0xf, BOTH_MODES },
};

const int nr_events = ARRAY_SIZE(events);
static_assert(ARRAY_SIZE(events) <= MASK_BITS, "a mask must hold every event");

const char *const pmu_names[NR_PMUS] = {
	[PMU_CORE] = "pxa_core", [PMU_MC] = "pxa_mc", [PMU_SOFTWARE] = "software",
};

int event_named(const char *name)
{
	for (int event = 0; event < nr_events; event++)
		if (!strcmp(events[event].name, name))
			return event;
	return -1;
}

uint64_t cycles_event(void)
{
	return BIT_ULL(event_named("cpu_cycles"));
}

uint64_t events_of_pmu(enum pmu pmu)
{
	uint64_t found = 0;

	for (int event = 0; event < nr_events; event++)
		if (events[event].pmu == pmu)
			found |= BIT_ULL(event);
	return found;
}

uint64_t sampled_events(void)
{
	uint64_t found = 0;

	for (int event = 0; event < nr_events; event++)
		if (events[event].mode != BOTH_MODES)
			found |= BIT_ULL(event);
	return found;
}

static bool can_place(uint64_t some_events, unsigned int taken)
{
	unsigned int free;

	if (!some_events)
		return true;
	for (free = events[take_bit(&some_events)].counters & ~taken; free; free &= free - 1)
		if (can_place(some_events, taken | (free & -free)))
			return true;
	return false;
}

bool events_fit(uint64_t some_events)
{
	return can_place(some_events, 0);
}
