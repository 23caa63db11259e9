// SPDX-License-Identifier: GPL-2.0
/* The gauge: an event whose register holds the latest value, not a total. */
#include "core.h"

/* Only one counter has it, so these all share that. */
static LIST_HEAD(started_gauges);

/* All copies of an inherited gauge report through the parent, so that perf sums nothing. */
void pxa_gauge_update(struct pxa_core_event *state)
{
	struct perf_event *event = state->event;
	u64 value = pxa_counter_value(state->counter);

	if (value)
		local64_set(&(event->parent ?: event)->count, value);
}

/* The newcomer must not see a value from before its time, and the others must not lose it. */
void pxa_gauge_start(struct pxa_core_event *state)
{
	struct pxa_core_event *other;

	list_for_each_entry(other, &started_gauges, gauge_node)
		pxa_gauge_update(other);
	/* With no alarm, this loads 0. */
	pxa_counter_arm(state->counter);
	list_add(&state->gauge_node, &started_gauges);
}

void pxa_gauge_stop(struct pxa_core_event *state)
{
	pxa_gauge_update(state);
	list_del(&state->gauge_node);
}
