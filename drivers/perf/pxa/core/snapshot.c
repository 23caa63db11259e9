// SPDX-License-Identifier: GPL-2.0
/*
 * Snapshot events, whose register holds the latest value and not a total. The only one is
 * l2c_last_latency. The manual and the log messages call it a gauge.
 */
#include "core.h"

/* Only one counter can count a snapshot event, so all the events on this list share it. */
static LIST_HEAD(started_snapshots);

/*
 * Inherited events store the value in their parent, because the perf core would add up the
 * children's counts. A register that holds 0 has had no value since it was cleared.
 */
void pxa_snapshot_update(struct pxa_core_event *state)
{
	struct perf_event *event = state->event;
	u64 value = pxa_counter_value(state->counter);

	if (value)
		local64_set(&(event->parent ?: event)->count, value);
}

/*
 * Clear the register, so that the new event does not report a value from before its start. Update
 * the events that already run first, so that they do not lose that value.
 */
void pxa_snapshot_start(struct pxa_core_event *state)
{
	struct pxa_core_event *other;

	list_for_each_entry(other, &started_snapshots, snapshot_node)
		pxa_snapshot_update(other);
	/* The counter has no alarm, so this sets its register to 0. */
	pxa_counter_arm(state->counter);
	list_add(&state->snapshot_node, &started_snapshots);
}

void pxa_snapshot_stop(struct pxa_core_event *state)
{
	pxa_snapshot_update(state);
	list_del(&state->snapshot_node);
}
