// SPDX-License-Identifier: GPL-2.0
/* perf's callbacks for pxa_core. Most of them run at every task switch. */
#include "core.h"
#include "module/compat.h"

/* event_update(), event_start() and event_stop() need the counter's total to be up to date. */
static void event_update(struct perf_event *event, struct pxa_core_event *state)
{
	if (likely(state->kind == PXA_KIND_COUNT))
		local64_add(pxa_consume_delta(state), &event->count);
	else if (state->kind == PXA_KIND_SNAPSHOT)
		pxa_snapshot_update(state);
	else
		pxa_sampling_update(state);
}

static void event_start(struct perf_event *event, struct pxa_core_event *state)
{
	event->hw.state = 0;
	state->prev_total = state->counter->total;
	if (unlikely(state->kind == PXA_KIND_SNAPSHOT)) {
		pxa_snapshot_start(state);
	} else if (unlikely(state->kind != PXA_KIND_COUNT)) {
		pxa_sampling_start(state);
		if (pxa_counters.interrupts)
			pxa_tick_start(state);
		else
			pxa_timer_start(state);
	} else if (unlikely(state->counter->armed)) {
		/*
		 * The register is still set to overflow for a sampling event that has been
		 * removed. Rearm it, so that this event does not pay for a useless interrupt.
		 */
		pxa_counter_arm(state->counter);
	}
}

static void event_stop(struct perf_event *event, struct pxa_core_event *state)
{
	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	if (likely(state->kind == PXA_KIND_COUNT))
		event_update(event, state);
	else if (state->kind == PXA_KIND_SNAPSHOT)
		pxa_snapshot_stop(state);
	else
		pxa_sampling_stop(state);
}

/* Few events have an mmap page, so save the others a call at each task switch. */
static void update_userpage(struct perf_event *event)
{
	if (READ_ONCE(event->rb))
		perf_event_update_userpage(event);
}

static void pxa_core_disable(struct pmu *pmu)
{
	pxa_counters_pause();
}

static void pxa_core_enable(struct pmu *pmu)
{
	pxa_counters_unpause();
}

/*
 * The perf core's default transactions disable the PMU only to add a group. These also pause it to
 * read one, so that all the group's counts are from the same moment.
 */
static void pxa_core_start_txn(struct pmu *pmu, unsigned int flags)
{
	pxa_counters_pause();
}

static int pxa_core_commit_txn(struct pmu *pmu)
{
	pxa_counters_unpause();
	return 0;
}

static void pxa_core_read(struct perf_event *event)
{
	struct pxa_core_event *state = event->pmu_private;

	if (event->hw.state & PERF_HES_STOPPED)
		return;
	pxa_counter_read(state->counter, true);
	event_update(event, state);
}

/*
 * Unlike add() and del(), start() and stop() can be called while the PMU is enabled, so they pause
 * it themselves. A stopped event keeps its counter, which goes on counting.
 */
static void pxa_core_start(struct perf_event *event, int flags)
{
	struct pxa_core_event *state = event->pmu_private;

	if (!(event->hw.state & PERF_HES_STOPPED))
		return;
	pxa_counters_pause();
	pxa_counter_read(state->counter, false);
	event_start(event, state);
	pxa_counters_unpause();
}

static void pxa_core_stop(struct perf_event *event, int flags)
{
	struct pxa_core_event *state = event->pmu_private;

	if (event->hw.state & PERF_HES_STOPPED)
		return;
	pxa_counters_pause();
	pxa_counter_read(state->counter, false);
	event_stop(event, state);
	pxa_counters_unpause();
}

static int pxa_core_add(struct perf_event *event, int flags)
{
	struct pxa_core_event *state = event->pmu_private;
	struct pxa_counter *counter = state->counter;

	/* Try the event's last counter first. It fits if the same events run together again. */
	if (unlikely(!pxa_slot_accepts(&counter->slot, state->evtsel.constraint.key))) {
		counter = pxa_counter_find(&state->evtsel);
		if (!counter)
			return -EAGAIN;
		state->counter = counter;
	}

	pxa_counter_get(counter);
	if (likely(flags & PERF_EF_START))
		event_start(event, state);
	update_userpage(event);
	return 0;
}

static void pxa_core_del(struct perf_event *event, int flags)
{
	struct pxa_core_event *state = event->pmu_private;

	pxa_counter_put(state->counter);
	if (likely(!(event->hw.state & PERF_HES_STOPPED)))
		event_stop(event, state);
	update_userpage(event);
}

static int pxa_core_event_init(struct perf_event *event)
{
	return pxa_core_event_open(event, container_of(event->pmu, struct pxa_core, pmu)->kind);
}

void pxa_core_pmu_init(struct pxa_core *core, enum pxa_core_kind kind)
{
	struct pmu *pmu = &core->pmu;

	core->kind = kind;
	pmu->task_ctx_nr = perf_hw_context;
	pmu->capabilities = PERF_PMU_CAP_EXTENDED_HW_TYPE | PXA_CAP_RELOADABLE;
	pmu->event_init = pxa_core_event_init;
	pmu->pmu_disable = pxa_core_disable;
	pmu->pmu_enable = pxa_core_enable;
	pmu->start_txn = pxa_core_start_txn;
	pmu->commit_txn = pxa_core_commit_txn;
	pmu->cancel_txn = pxa_core_enable;
	pmu->add = pxa_core_add;
	pmu->del = pxa_core_del;
	pmu->start = pxa_core_start;
	pmu->stop = pxa_core_stop;
	pmu->read = pxa_core_read;
}
