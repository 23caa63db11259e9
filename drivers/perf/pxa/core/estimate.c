// SPDX-License-Identifier: GPL-2.0
/*
 * Estimating a count of one mode. Every so many events an interrupt looks at the mode,
 * and the events until the next look go to that mode. The spacing is random and owes
 * nothing to the mode, so neither is favoured. Since every event goes somewhere at once,
 * a short region gets an answer, and :u and :k add up to the plain count.
 */
#include <linux/moduleparam.h>
#include <linux/uaccess.h>

#include "estimate.h"
#include "period.h"

/* The period starts short, and grows with the events seen. */
#define GROWTH_DIVISOR		16
#define MIN_PERIOD		4
#define MIN_CLOCK_PERIOD	8192
/* A look takes about 900 instructions, so this one slows the work by under 2%. */
#define USUAL_PERIOD		51200
/* A long run has looks to spare. */
#define ENOUGH_LOOKS		8192
#define MAX_PERIOD		(8 * USUAL_PERIOD)
/* Our own interrupt raises events too. Its way in shows as overshoot. */
#define MIN_OVERSHOOTS		32

/* The timer's interrupt is dearer. */
#define MAX_POLL_GAP_NS		250000

static bool estimate_modes;
module_param(estimate_modes, bool, 0644);
MODULE_PARM_DESC(estimate_modes, "Estimate counts with :u or :k by sampling, on any kernel");

bool pxa_estimates_wanted(void)
{
	return READ_ONCE(estimate_modes);
}

static u32 shortest_period(const struct pxa_core_event *state)
{
	return state->signal.type->follows_clock ? MIN_CLOCK_PERIOD : MIN_PERIOD;
}

/* Until the first look, the events go to user mode. */
void pxa_estimate_init(struct pxa_core_event *state)
{
	state->family->guess.left = shortest_period(state);
	state->family->guess.least_overshoot = U32_MAX;
}

void pxa_estimate_start(struct pxa_core_event *state)
{
	state->alarm.due = state->counter->total + state->family->guess.left;
}

void pxa_estimate_stop(struct pxa_core_event *state)
{
	state->family->guess.left = pxa_alarm_left(state->counter, &state->alarm);
}

static void book(struct pxa_core_event *state, u64 events)
{
	struct pxa_mode_guess *guess = &state->family->guess;

	guess->events += events;
	if (!pxa_excludes(state->event, guess->in_kernel))
		local64_add(events, &state->event->count);
}

void pxa_estimate_update(struct pxa_core_event *state)
{
	book(state, pxa_take_delta(state));
}

/*
 * The end of a system call runs with interrupts off, so an overflow there is taken
 * in user mode, just after the SVC.
 */
bool pxa_interrupted_kernel(struct pt_regs *regs)
{
	unsigned long pc = instruction_pointer(regs);
	bool after_svc;
	u32 word;

	if (!user_mode(regs))
		return true;

	pagefault_disable();
	if (thumb_mode(regs))
		after_svc = !get_user(word, (u16 __user *)pc - 1) && word >> 8 == 0xdf;
	else
		after_svc = !get_user(word, (u32 __user *)pc - 1) && word >> 24 == 0xef;
	pagefault_enable();
	return after_svc;
}

void pxa_estimate_look(struct pxa_core_event *state, bool in_kernel)
{
	pxa_estimate_update(state);
	state->family->guess.in_kernel = in_kernel;
}

/* Without the interrupt only cycles are estimated, and a cycle is about a nanosecond. */
u32 pxa_estimate_gap_ns(const struct pxa_core_event *state)
{
	return min_t(u64, state->family->guess.events / GROWTH_DIVISOR, MAX_POLL_GAP_NS);
}

/* Each of these costs interrupts of its own. */
static unsigned int counters_with_estimates(void)
{
	struct pxa_core_event *state;
	unsigned int mask = 0;

	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		pxa_for_each_alarmed(state, pxa_counter_at(idx))
			if (state->kind == PXA_ESTIMATE)
				mask |= BIT(idx);
	return hweight8(mask);
}

static u32 next_period(const struct pxa_core_event *state)
{
	const struct pxa_mode_guess *guess = &state->family->guess;
	u32 longest = max_t(u32, min_t(u64, guess->events / ENOUGH_LOOKS, MAX_PERIOD),
			    USUAL_PERIOD * counters_with_estimates());
	u32 period = clamp_t(u64, guess->events / GROWTH_DIVISOR, shortest_period(state), longest);

	/* The first overshoots may also be from a spell with interrupts off. */
	period = max_t(u64, period, min_t(u64, MIN_OVERSHOOTS * guess->least_overshoot,
					  guess->events));
	return period - period / 4 + pxa_random_below(period / 2);
}

/* One look serves all the estimates on a counter, which is cheaper and keeps them in step. */
void pxa_estimate_overflow(struct pxa_core_event *due, struct pt_regs *regs)
{
	struct pxa_mode_guess *guess = &due->family->guess;
	struct pxa_counter *counter = due->counter;
	u32 overshoot = min_t(u64, -pxa_alarm_left(counter, &due->alarm), MAX_PERIOD);
	bool in_kernel = pxa_interrupted_kernel(regs);
	struct pxa_core_event *state;
	u64 next;

	guess->least_overshoot = min(guess->least_overshoot, overshoot);
	next = counter->total + next_period(due);
	pxa_for_each_alarmed(state, counter) {
		if (state->kind == PXA_ESTIMATE) {
			pxa_estimate_look(state, in_kernel);
			state->alarm.due = next;
		}
	}
}
