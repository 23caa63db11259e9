// SPDX-License-Identifier: GPL-2.0
/*
 * A counter is a clock, and events are its timers. The counter keeps a running total,
 * whichever register it is in and whatever that was loaded with. A counting event
 * remembers the total at its start; a sampling event sets an alarm.
 *
 * Whatever changes a counter needs them all paused. L2's run on, but they never move or get an
 * alarm, so only their first user changes them.
 */
#include <linux/sched/clock.h>
#include <linux/string.h>

#include "core.h"

struct pxa_counters pxa_counters;

static bool is_l2(const struct pxa_counter *counter)
{
	return counter->idx >= PXA_L2_0;
}

static void write_controls(bool run)
{
	for (u32 idx = 0, mask = pxa_counters.used_mask & ~PXA_L2_COUNTERS; mask; idx++, mask >>= 1)
		if (mask & 1)
			pmn_write_control(idx, run ? pxa_counters.control[idx] : 0);
}

/* There is no common enable bit, so each counter is stopped by itself. Pauses nest. */
void pxa_counters_pause(void)
{
	if (!pxa_counters.pause_depth++) {
		pxa_counters.pause_has_time = false;
		write_controls(false);
	}
}

void pxa_counters_unpause(void)
{
	if (!--pxa_counters.pause_depth)
		write_controls(true);
}

/*
 * local_clock(), read at most once in a pause. A reading takes a PXA chip 1,000 cycles, and one
 * pause may stop and start dozens of sampling events.
 */
u64 pxa_now(void)
{
	if (!pxa_counters.pause_depth || !pxa_counters.pause_has_time)
		pxa_counters.pause_time = local_clock();
	pxa_counters.pause_has_time = true;
	return pxa_counters.pause_time;
}

/* The total must be up to date, and does not change. */
static void load(struct pxa_counter *counter, u64 value)
{
	counter->offset = counter->total - value;
	pmn_write_count(counter->idx, value);
}

/* Loads the register for the nearest alarm, if any. An overdue one comes with the next event. */
void pxa_counter_arm(struct pxa_counter *counter)
{
	struct pxa_alarm *alarm;
	s64 left = S64_MAX;
	u64 value;

	list_for_each_entry(alarm, &counter->alarms, node)
		left = min_t(s64, left, alarm->due - counter->total);
	counter->armed = pxa_counters.interrupts && !list_empty(&counter->alarms);
	value = counter->armed ? -max_t(s64, left, 1) : 0;
	/* A task that comes back finds the register as it left it. */
	if (value != pxa_counter_value(counter))
		load(counter, value);
}

/* Only a gauge needs its value back. Kirkwood has none, and may take no count but 0. */
static void reload(struct pxa_counter *counter)
{
	const struct pxa_core_event_type *type = counter->signal.type;

	load(counter, type && type->gauge ? pxa_counter_value(counter) : 0);
}

/* For a register that does not hold the counter's value. Its overflow flag is lost too. */
static void restore(struct pxa_counter *counter)
{
	if (is_l2(counter))
		pmn_write_control(counter->idx, pxa_counters.control[counter->idx]);
	reload(counter);
	if (counter->armed)
		pxa_counter_arm(counter);
}

/* Both leave the total up to date. With no user a PMN stood still, so it needs no read. */
void pxa_counter_get(struct pxa_counter *counter)
{
	if (unlikely(counter->slot.users))
		pxa_counter_read(counter, false);
	else if (unlikely(is_l2(counter)))
		restore(counter);
	counter->slot.users++;
	pxa_counters.used_mask |= BIT(counter->idx);
}

void pxa_counter_put(struct pxa_counter *counter)
{
	if (likely(!--counter->slot.users))
		pxa_counters.used_mask &= ~BIT(counter->idx);
	pxa_counter_read(counter, false);
}

static void set_control(const struct pxa_counter *counter)
{
	pxa_counters.control[counter->idx] = pxa_code(counter->signal.type, counter->idx);
}

/* Takes each counter to the register that the placement now gives it. */
static void move_counters(void)
{
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		if (pxa_counter_at(idx)->idx != idx)
			pxa_counter_read(pxa_counter_at(idx), false);

	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		struct pxa_counter *counter = pxa_counter_at(idx);

		if (counter->idx == idx)
			continue;
		counter->idx = idx;
		restore(counter);
		set_control(counter);
		pxa_counters.used_mask &= ~BIT(idx);
		if (counter->slot.users)
			pxa_counters.used_mask |= BIT(idx);
	}
}

/* A counter that counts @signal and has room for one more event, or NULL. */
struct pxa_counter *pxa_counter_find(const struct pxa_signal *signal)
{
	int idx = pxa_place(pxa_counters.slots, &signal->request);
	struct pxa_counter *counter;

	if (idx < 0)
		return NULL;
	counter = pxa_counter_at(idx);
	counter->signal = *signal;
	if (counter->idx == idx)
		set_control(counter);
	else
		move_counters();
	return counter;
}

void pxa_counters_set_interrupts(bool on)
{
	pxa_counters.interrupts = on;
	if (pxa_counters.has_overflow_regs)
		pmn_write_irq_enable(on ? PXA_ALL_COUNTERS : 0);
}

/* A boot loader, kexec or sleep may have left anything. */
void pxa_counters_reset(void)
{
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		pmn_write_control(idx, 0);
		reload(pxa_counter_at(idx));
	}
	if (pxa_counters.has_overflow_regs) {
		pmn_write_irq_enable(0);
		pmn_clear_overflows(PXA_ALL_COUNTERS);
	}
}

void pxa_counters_init(bool has_overflow_regs)
{
	memset(&pxa_counters, 0, sizeof(pxa_counters));
	pxa_counters.has_overflow_regs = has_overflow_regs;
	for (int idx = 0; idx < PXA_MAX_COUNTERS; idx++) {
		struct pxa_counter *counter = &pxa_counters.all[idx];

		counter->idx = idx;
		INIT_LIST_HEAD(&counter->alarms);
		pxa_counters.slots[idx] = &counter->slot;
	}
	pxa_counters_reset();
}

/* The sleep is one long pause. Tasks still switch in it, so events still come and go. */
void pxa_counters_suspend(void)
{
	struct pxa_counter *counter;

	pxa_counters_pause();
	pxa_for_each_used_counter(counter)
		pxa_counter_read(counter, false);
	pxa_counters.suspended = true;
}

void pxa_counters_resume(void)
{
	struct pxa_counter *counter;

	pxa_counters_reset();
	pxa_for_each_used_counter(counter)
		restore(counter);
	pxa_counters.suspended = false;
	pxa_counters_set_interrupts(pxa_counters.interrupts);
	pxa_counters_unpause();
}
