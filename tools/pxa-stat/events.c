// SPDX-License-Identifier: GPL-2.0
/* The events that the metrics use. */
#include <assert.h>
#include <string.h>

#include "events.h"

const struct event events[] = {
#include "choose/events.def"
};

const int nr_events = ARRAY_SIZE(events);
static_assert(ARRAY_SIZE(events) <= MASK_BITS, "a mask must hold every event");

const char *const pmu_names[NR_PMUS] = { [PMU_CORE] = "pxa_core", [PMU_MC] = "pxa_mc" };

int event_named(const char *name)
{
	for (int event = 0; event < nr_events; event++)
		if (!strcmp(events[event].name, name))
			return event;
	return -1;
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

uint64_t host_of_sampled(uint64_t some_events)
{
	uint64_t sampled = some_events & sampled_events();

	return sampled ? BIT_ULL(event_named(events[take_bit(&sampled)].sysfs_name)) : 0;
}
