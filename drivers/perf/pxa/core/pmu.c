// SPDX-License-Identifier: GPL-2.0
/* Putting core events on counters and taking their counts. This runs at every task switch. */
#include "state.h"

struct pxa_core pxa_core;

/* All copies of an inherited gauge report through the parent, so that perf sums nothing. */
static noinline void update_gauge(struct pxa_core_event *state)
{
	struct perf_event *event = state->event;

	pxa_core_take(state);
	if (state->last)
		local64_set(&(event->parent ?: event)->count, state->last);
}

static __always_inline void update(struct perf_event *event, struct pxa_core_event *state)
{
	if (likely(state->kind == PXA_COUNTING))
		local64_add(pxa_core_take(state), &event->count);
	else if (state->kind == PXA_SAMPLING)
		pxa_sampling_update(state);
	else
		update_gauge(state);
}

/* Leaves the control register to the caller, or to the next unpause. */
static __always_inline void start(struct pxa_core_event *state)
{
	unsigned int n = state->counter;

	pxa_core.started |= BIT(n);
	pxa_core.control[n] = state->type->code[n];
	if (unlikely(state->kind == PXA_SAMPLING)) {
		pxa_sampling_start(state);
		return;
	}
	pxa_core_load(state, 0);
	if (PXA_CAN_SPLIT_MODES && state->one_mode)
		pxa_modes_start(state);
}

/* The counter must be stopped already. */
static __always_inline void stop(struct perf_event *event, struct pxa_core_event *state)
{
	u32 others = ~BIT(state->counter);

	pxa_core.started &= others;
	if (unlikely(state->kind == PXA_SAMPLING))
		pxa_core.sampling &= others;
	if (PXA_CAN_SPLIT_MODES)
		pxa_core.split &= others;
	update(event, state);
}

static bool is_started(const struct pxa_core_event *state)
{
	return pxa_core.started & BIT(state->counter);
}

static void pxa_core_read(struct perf_event *event)
{
	struct pxa_core_event *state = event->pmu_private;

	if (is_started(state))
		update(event, state);
}

/* Unlike add() and del(), these two can come while the PMU runs. */
static void pxa_core_start(struct perf_event *event, int flags)
{
	struct pxa_core_event *state = event->pmu_private;

	if (is_started(state))
		return;
	start(state);
	if (!pxa_core.paused)
		pmn_write_control(state->counter, pxa_core.control[state->counter]);
}

void pxa_core_stop(struct perf_event *event, int flags)
{
	struct pxa_core_event *state = event->pmu_private;

	if (!is_started(state))
		return;
	if (!pxa_core.paused)
		pmn_write_control(state->counter, 0);
	stop(event, state);
}

static void move(unsigned int from, unsigned int to)
{
	struct pxa_core_event *state = pxa_core.on[from];
	bool started = is_started(state);

	pxa_core_stop(state->event, PERF_EF_UPDATE);
	pxa_core.on[to] = state;
	state->counter = to;
	if (started)
		pxa_core_start(state->event, PERF_EF_RELOAD);
}

/* Sets state->counter to one that it may take over, moving other events if that helps. */
static noinline bool find_counter(struct pxa_core_event *state)
{
	u8 allowed[PXA_NR_COUNTERS], chain[PXA_NR_COUNTERS];
	int length;

	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		allowed[n] = pxa_core.on[n] ? pxa_core.on[n]->allowed : 0;
	length = pxa_schedule(allowed, state->allowed, chain);
	if (!length)
		return false;

	for (int i = 1; i < length; i++)
		move(chain[i], chain[i - 1]);
	state->counter = chain[length - 1];
	return true;
}

static int pxa_core_add(struct perf_event *event, int flags)
{
	struct pxa_core_event *state = event->pmu_private;

	/* Events that ran together before find their old counters free. */
	if (unlikely(pxa_core.on[state->counter]) && !find_counter(state))
		return -EAGAIN;

	pxa_core.on[state->counter] = state;
	if (flags & PERF_EF_START)
		start(state);
	pxa_update_userpage(event);
	return 0;
}

static void pxa_core_del(struct perf_event *event, int flags)
{
	struct pxa_core_event *state = event->pmu_private;

	pxa_core.on[state->counter] = NULL;
	if (is_started(state))
		stop(event, state);
	pxa_update_userpage(event);
}

static void pxa_core_enable(struct pmu *pmu)
{
	pxa_core_unpause();
}

static void pxa_core_disable(struct pmu *pmu)
{
	pxa_core_pause();
}

void pxa_core_set_callbacks(struct pmu *pmu)
{
	pmu->event_init = pxa_core_event_init;
	pmu->pmu_enable = pxa_core_enable;
	pmu->pmu_disable = pxa_core_disable;
	pmu->add = pxa_core_add;
	pmu->del = pxa_core_del;
	pmu->start = pxa_core_start;
	pmu->stop = pxa_core_stop;
	pmu->read = pxa_core_read;
}

/* A boot loader, kexec or sleep may have left anything. */
void pxa_core_reset(void)
{
	pmn_write_irq_enable(0);
	pxa_core_halt(PXA_ALL_COUNTERS);
	pmn_clear_overflows(PXA_ALL_COUNTERS);
}

/* Tasks still switch between these two, so events stay on their counters. */
void pxa_core_save(void)
{
	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		if (pxa_core.on[n])
			pxa_core_read(pxa_core.on[n]->event);
	pxa_core.suspended = true;
}

void pxa_core_restore(void)
{
	pxa_core_reset();
	for (int n = 0; n < PXA_NR_COUNTERS; n++) {
		struct pxa_core_event *state = pxa_core.on[n];

		if (state && is_started(state)) {
			pxa_core_stop(state->event, 0);
			pxa_core_start(state->event, PERF_EF_RELOAD);
		}
	}
	pxa_core.suspended = false;
	pxa_sampling_restore_irq();
}
