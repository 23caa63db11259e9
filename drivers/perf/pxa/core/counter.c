// SPDX-License-Identifier: GPL-2.0
/*
 * The hardware counters, each of which several events can share.
 *
 * A counter keeps a running total in software, which stays continuous when the counter moves to
 * another register or its register is written. Events use that total as timers use a clock: a
 * counting event remembers the total at its start, and a sampling event sets an alarm for the
 * total at which its next sample is due.
 *
 * Callers must pause the counters before they change one. The L2 counters cannot be paused, but
 * they never move and never have an alarm, so they change only when they get their first user.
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

/**
 * pxa_counters_pause() - stop the counters that are in use, until pxa_counters_unpause()
 *
 * The hardware has no global enable bit, so each counter is stopped separately. Pauses nest.
 */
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

/**
 * pxa_now() - read local_clock(), at most once while the counters are paused
 *
 * Reading the clock takes a PXA chip 1,000 cycles, and one pause may stop and start dozens of
 * sampling events.
 *
 * Return: the time in nanoseconds.
 */
u64 pxa_now(void)
{
	if (!pxa_counters.pause_depth || !pxa_counters.pause_has_time)
		pxa_counters.pause_time = local_clock();
	pxa_counters.pause_has_time = true;
	return pxa_counters.pause_time;
}

/* Write @value to the register without changing the counter's total, which must be up to date. */
static void write_counter(struct pxa_counter *counter, u64 value)
{
	counter->offset = counter->total - value;
	pmn_write_count(counter->idx, value);
}

/**
 * pxa_counter_arm() - make a counter overflow at its nearest alarm
 * @counter: a paused counter whose total is up to date
 *
 * If that alarm is overdue, the counter overflows at its next increment. With no alarm, or without
 * the overflow interrupt, the register is set to 0.
 */
void pxa_counter_arm(struct pxa_counter *counter)
{
	struct pxa_alarm *alarm;
	s64 left = S64_MAX;
	u64 value;

	list_for_each_entry(alarm, &counter->alarms, node)
		left = min_t(s64, left, alarm->due - counter->total);
	counter->armed = pxa_counters.interrupts && !list_empty(&counter->alarms);
	value = counter->armed ? -max_t(s64, left, 1) : 0;
	/* Skip the write if the register is right, as when the same task is scheduled back in. */
	if (value != pxa_counter_value(counter))
		write_counter(counter, value);
}

/*
 * Give the register a known value. Only a snapshot event needs its old value back. All others get
 * 0, because Kirkwood, which has no snapshot event, may accept no other value.
 */
static void reset_register(struct pxa_counter *counter)
{
	const struct pxa_core_event_type *type = counter->evtsel.type;

	write_counter(counter, type && type->snapshot ? pxa_counter_value(counter) : 0);
}

/*
 * Set up a register that does not hold this counter's value, as after a move or a suspend. A
 * pending overflow flag is lost in that case too, so the alarms are armed again.
 */
static void reprogram(struct pxa_counter *counter)
{
	if (is_l2(counter))
		pmn_write_control(counter->idx, pxa_counters.control[counter->idx]);
	reset_register(counter);
	if (counter->armed)
		pxa_counter_arm(counter);
}

/**
 * pxa_counter_get() - add a user to a paused counter, and bring its total up to date
 * @counter: the counter
 *
 * A core counter is stopped while it has no user, so its first user need not read it. An L2
 * counter has kept running, and is programmed afresh.
 */
void pxa_counter_get(struct pxa_counter *counter)
{
	if (unlikely(counter->slot.users))
		pxa_counter_read(counter, false);
	else if (unlikely(is_l2(counter)))
		reprogram(counter);
	counter->slot.users++;
	pxa_counters.used_mask |= BIT(counter->idx);
}

/**
 * pxa_counter_put() - remove a user from a paused counter, and bring its total up to date
 * @counter: the counter
 */
void pxa_counter_put(struct pxa_counter *counter)
{
	if (likely(!--counter->slot.users))
		pxa_counters.used_mask &= ~BIT(counter->idx);
	pxa_counter_read(counter, false);
}

static void set_control(const struct pxa_counter *counter)
{
	pxa_counters.control[counter->idx] = pxa_code(counter->evtsel.type, counter->idx);
}

/* Move each counter to the register that pxa_place_event() has chosen for it. */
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
		reprogram(counter);
		set_control(counter);
		pxa_counters.used_mask &= ~BIT(idx);
		if (counter->slot.users)
			pxa_counters.used_mask |= BIT(idx);
	}
}

/**
 * pxa_counter_find() - find a counter for one more event, moving other counters if necessary
 * @evtsel: what the event counts
 *
 * Return: a counter that is set to count @evtsel, or NULL if there is no room.
 */
struct pxa_counter *pxa_counter_find(const struct pxa_evtsel *evtsel)
{
	int idx = pxa_place_event(pxa_counters.slots, &evtsel->constraint);
	struct pxa_counter *counter;

	if (idx < 0)
		return NULL;
	counter = pxa_counter_at(idx);
	counter->evtsel = *evtsel;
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

/**
 * pxa_counters_reset() - stop the core's counters, and disable and clear their overflows
 *
 * A boot loader, kexec or suspend may have left the registers in any state.
 */
void pxa_counters_reset(void)
{
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		pmn_write_control(idx, 0);
		reset_register(pxa_counter_at(idx));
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

/*
 * The counters stay paused until resume. Tasks still switch after this call, so the perf core goes
 * on adding and deleting events while they are suspended.
 */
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
		reprogram(counter);
	pxa_counters.suspended = false;
	pxa_counters_set_interrupts(pxa_counters.interrupts);
	pxa_counters_unpause();
}
