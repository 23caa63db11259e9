// SPDX-License-Identifier: GPL-2.0
/* The four core counters: pausing, placing, loading and restoring them. */
#include <linux/string.h>

#include "counter.h"

struct pxa_counters pxa_counters;

static __always_inline void write_controls(u32 mask, const u32 *control)
{
	if (!mask)
		return;
	if (mask & BIT(0))
		pmn_write_control(0, control[0]);
	if (mask & BIT(1))
		pmn_write_control(1, control[1]);
	if (mask & BIT(2))
		pmn_write_control(2, control[2]);
	if (mask & BIT(3))
		pmn_write_control(3, control[3]);
}

/* There is no common enable bit, so each counter is stopped by itself. Pauses nest. */
void pxa_counters_pause(void)
{
	static const u32 stopped[PXA_NR_COUNTERS];

	if (!pxa_counters.pause_depth++)
		write_controls(pxa_counters.used_mask, stopped);
}

void pxa_counters_unpause(void)
{
	if (!--pxa_counters.pause_depth)
		write_controls(pxa_counters.used_mask, pxa_counters.control);
}

/* Each copy of these two would hold a switch over the four registers. */
noinline u64 pxa_counter_read_paused(struct pxa_counter *counter)
{
	return __pxa_counter_read(counter, false);
}

/* The total must be up to date, and does not change. */
noinline void pxa_counter_load(struct pxa_counter *counter, u64 value)
{
	counter->offset = counter->total - value;
	pmn_write_count(counter->idx, value);
}

void pxa_counter_arm(struct pxa_counter *counter)
{
	pxa_counter_arm_for(counter, pxa_counters.interrupts ? pxa_nearest_alarm(counter) : NULL);
}

/* Only a gauge needs its value back. Kirkwood has none, and may take no count but 0. */
static void reload(struct pxa_counter *counter)
{
	const struct pxa_core_event_type *type = counter->signal.type;

	pxa_counter_load(counter, type && type->gauge ? pxa_counter_value(counter) : 0);
}

/* For a register that does not hold the counter's value. Its overflow flag is lost too. */
static noinline void restore(struct pxa_counter *counter)
{
	reload(counter);
	if (counter->armed)
		pxa_counter_arm(counter);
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
			pxa_counter_read_paused(pxa_counter_at(idx));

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
__cold void pxa_counters_reset(void)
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

__cold void pxa_counters_init(bool has_overflow_regs)
{
	memset(&pxa_counters, 0, sizeof(pxa_counters));
	pxa_counters.has_overflow_regs = has_overflow_regs;
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		struct pxa_counter *counter = &pxa_counters.all[idx];

		counter->idx = idx;
		INIT_LIST_HEAD(&counter->alarms);
		pxa_counters.slots[idx] = &counter->slot;
	}
	pxa_counters_reset();
}

/* The sleep is one long pause. Tasks still switch in it, so events still come and go. */
__cold void pxa_counters_suspend(void)
{
	pxa_counters_pause();
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		pxa_counter_read_paused(pxa_counter_at(idx));
	pxa_counters.suspended = true;
}

__cold void pxa_counters_resume(void)
{
	pxa_counters_reset();
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		restore(pxa_counter_at(idx));
	pxa_counters.suspended = false;
	pxa_counters_set_interrupts(pxa_counters.interrupts);
	pxa_counters_unpause();
}
