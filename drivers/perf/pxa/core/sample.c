// SPDX-License-Identifier: GPL-2.0
/*
 * Sampling events and estimates: each sets an alarm for its next sample.
 *
 * An estimate counts one mode, which the hardware cannot. It is a sampler that writes nothing:
 * it keeps a running mean of the modes that its samples find, and splits its events by that.
 */
#include <linux/uaccess.h>
#include <asm/irq_regs.h>

#include "core.h"
#include "module/compat.h"

#define SHARE_SHIFT		16
/* The mean starts as if from some samples in user mode, so that no one sample spoils a region. */
#define FIRST_SHARE_SAMPLES	4
#define MAX_SHARE_SAMPLES	16
/* The time between an estimate's samples, in interrupts. This keeps the slowdown under 3%. */
#define ESTIMATE_GAP		128

/* Each counter raises interrupts of its own, where the timer's serve all. */
static u32 estimate_gap_ns(void)
{
	u32 sources = pxa_counters.interrupts ? hweight8(pxa_counters.used_mask) : 1;

	return min_t(u64, (u64)ESTIMATE_GAP * max(sources, 1U) * pxa_timing.mean_cost_ns,
		     NSEC_PER_SEC);
}

void pxa_sampling_restart(struct pxa_core_event *state)
{
	struct pxa_sampler *sampler = state->sampler;
	struct perf_event_attr *attr = &state->event->attr;
	bool fixed = state->kind == PXA_SAMPLER && !attr->freq;
	bool frequent = state->kind == PXA_ESTIMATE || state->signal.type->follows_clock;

	sampler->user_share = BIT(SHARE_SHIFT);
	sampler->share_samples = FIRST_SHARE_SAMPLES;
	sampler->interval_ns = 0;
	sampler->head_start = 0;
	sampler->min_period = fixed ? attr->sample_period : 1;
	if (state->kind == PXA_ESTIMATE)
		sampler->asked_ns = estimate_gap_ns();
	else
		sampler->asked_ns = fixed ? 0 : div64_u64(NSEC_PER_SEC, attr->sample_freq);
	/*
	 * The law climbs from 1 in a burst of samples, which only rare events need. A burst would
	 * spoil an estimate of a short region, so that waits for a lull to correct the guess.
	 */
	pxa_period_first(sampler, frequent ? pxa_ns_to_cycles(sampler->asked_ns) : 1);
}

static void set_alarm(struct pxa_core_event *state)
{
	state->alarm.due = state->counter->total + state->sampler->left;
}

static void save_alarm(struct pxa_core_event *state)
{
	struct pxa_sampler *sampler = state->sampler;
	bool guessed = state->kind == PXA_ESTIMATE && sampler->share_samples < MAX_SHARE_SAMPLES;
	struct pxa_core_event *other;

	sampler->left = state->alarm.due - state->counter->total;
	if (!pxa_counters.interrupts || !pxa_period_pass_time(sampler, guessed))
		return;
	/* Whoever shares the sampler would otherwise bring the old interval back. */
	pxa_for_each_alarmed(other, state->counter)
		if (other->sampler == sampler)
			set_alarm(other);
}

void pxa_sampling_start(struct pxa_core_event *state)
{
	/* A new period is given to the parent, which may sleep while its copies run. */
	struct perf_event *parent = state->event->parent ?: state->event;
	struct hw_perf_event *hwc = &parent->hw;

	if (state->kind == PXA_SAMPLER && !local64_xchg(&hwc->period_left, 1))
		pxa_sampling_restart(parent->pmu_private);
	list_add_tail(&state->alarm.node, &state->counter->alarms);
	set_alarm(state);
	if (pxa_counters.interrupts) {
		state->sampler->stamp_ns = pxa_now();
		pxa_counter_arm(state->counter);
	}
}

/* Counts the events up to the counter's last read. With :u or :k, a sampler counts its samples. */
void pxa_sampling_update(struct pxa_core_event *state)
{
	struct perf_event *event = state->event;
	u64 events = pxa_take_delta(state), in_user;

	if (state->kind == PXA_ESTIMATE) {
		in_user = events * state->sampler->user_share + state->user_fraction;
		state->user_fraction = in_user % BIT(SHARE_SHIFT);
		in_user >>= SHARE_SHIFT;
		local64_add((event->attr.exclude_user ? 0 : in_user) +
			    (event->attr.exclude_kernel ? 0 : events - in_user), &event->count);
	} else if (!pxa_excludes_a_mode(event)) {
		local64_add(events, &event->count);
	}
}

void pxa_sampling_stop(struct pxa_core_event *state)
{
	pxa_sampling_update(state);
	save_alarm(state);
	list_del(&state->alarm.node);
	if (state->counter->slot.users && state->counter->armed)
		pxa_counter_arm(state->counter);
}

/* Lets time pass for the alarms of a counter, as a stop and a start would. */
void pxa_sampling_adjust(struct pxa_counter *counter)
{
	struct pxa_core_event *state;

	pxa_counter_read(counter, false);
	pxa_for_each_alarmed(state, counter)
		save_alarm(state);
	pxa_counter_arm(counter);
}

/* A system call ends with interrupts off, so one that is due then comes just after the SVC. */
static bool was_in_user_mode(struct pt_regs *regs)
{
	unsigned long pc = instruction_pointer(regs);
	bool after_svc;
	u32 word;

	if (!user_mode(regs))
		return false;

	pagefault_disable();
	if (thumb_mode(regs))
		after_svc = !get_user(word, (u16 __user *)pc - 1) && word >> 8 == 0xdf;
	else
		after_svc = !get_user(word, (u32 __user *)pc - 1) && word >> 24 == 0xef;
	pagefault_enable();
	return !after_svc;
}

/* One sample serves all who share the mean, so :u and :k add up to the plain count. */
static noinline void note_mode(struct pxa_core_event *due, struct pt_regs *regs)
{
	struct pxa_sampler *sampler = due->sampler;
	s32 seen = was_in_user_mode(regs) << SHARE_SHIFT;
	struct pxa_core_event *state;

	pxa_counter_read(due->counter, true);
	pxa_for_each_alarmed(state, due->counter) {
		if (state->sampler == sampler) {
			pxa_sampling_update(state);
			set_alarm(state);
		}
	}
	sampler->share_samples += sampler->share_samples < MAX_SHARE_SAMPLES;
	sampler->user_share += (seen - sampler->user_share) / sampler->share_samples;
	sampler->asked_ns = estimate_gap_ns();
}

static noinline void say_if_throttled(struct perf_event *event, struct pxa_sampler *sampler)
{
	if (sampler->said_throttled || (!event->attr.freq && sampler->periods == 1))
		return;
	sampler->said_throttled = true;
	if (pxa_may_log(sampler->privileged))
		pr_info("%s: sampling throttled; use a longer period\n", event->pmu->name);
}

static void write_sample(struct pxa_core_event *state, u64 periods, struct pt_regs *regs, u64 now)
{
	/* On the stack, most kernels would zero all of it for each sample. */
	static struct perf_sample_data data;
	struct perf_event *event = state->event;
	u64 weight = periods * state->sampler->min_period;

	if (unlikely(state->sampler->gap_ns != state->sampler->asked_ns))
		say_if_throttled(event, state->sampler);
	if (user_mode(regs) ? event->attr.exclude_user : event->attr.exclude_kernel)
		return;
	if (pxa_excludes_a_mode(event))
		local64_add(weight, &event->count);
	else if (unlikely(event->attr.sample_type & PERF_SAMPLE_READ))
		event->pmu->read(event);

	/* Its reader takes this sample for one period, so the others are lost. */
	if (periods > 1 && !event->attr.freq && !(event->attr.sample_type & PERF_SAMPLE_PERIOD))
		atomic64_add(periods - 1, &(event->parent ?: event)->lost_samples);

	perf_sample_data_init(&data, 0, weight);
	/* perf's default clock is local_clock(), which takes a PXA chip 1,000 cycles to read. */
	if (!event->attr.use_clockid) {
		data.time = now;
		data.sample_flags |= PERF_SAMPLE_TIME;
	}
	pxa_overflow(event, &data, regs);
}

/* The event, and others of its group, may be gone from their counters when this returns. */
static void take(struct pxa_core_event *state, u64 periods, struct pt_regs *regs, u64 now)
{
	if (state->kind == PXA_ESTIMATE)
		note_mode(state, regs);
	else
		write_sample(state, periods, regs, now);
}

/* For the timer, when it has credited the event with the time of so many periods. */
void pxa_sampling_take_timed(struct pxa_core_event *state, u64 periods, u64 now)
{
	struct pxa_sampler *sampler = state->sampler;

	/* It was opened while the interrupt still worked, and only counts from now on. */
	if (unlikely(state->kind == PXA_SAMPLER && state->signal.type != pxa_cycles))
		return;
	/* The owner may yet ask for signals, and pxa_sampling_poll() then goes on from here. */
	if (sampler->min_period > 1) {
		pxa_counter_read(state->counter, true);
		state->alarm.due = state->counter->total + sampler->min_period;
		sampler->head_start = 0;
	}
	take(state, periods, get_irq_regs(), now);
}

/* For the timer: takes a sample only if the counter shows that a fixed period has ended. */
void pxa_sampling_poll(struct pxa_core_event *state, u64 now)
{
	u64 period = state->sampler->min_period, periods;
	s64 late;

	pxa_counter_read(state->counter, true);
	late = state->counter->total - state->alarm.due - state->sampler->head_start;
	if (late < 0)
		return;
	periods = 1 + div64_u64(late, period);
	state->alarm.due += periods * period;
	take(state, periods, get_irq_regs(), now);
}

static struct pxa_core_event *first_due(struct pxa_counter *counter)
{
	struct pxa_core_event *state;

	pxa_for_each_alarmed(state, counter)
		if ((s64)(state->alarm.due - counter->total) <= 0)
			return state;
	return NULL;
}

/*
 * A program can ask for a signal at any time after it has opened the event, and no callback tells
 * the driver. So this is decided when the shortened first period ends.
 */
static bool take_back_head_start(struct pxa_core_event *state)
{
	bool signals = pxa_signals_owner(state->event);

	if (signals)
		state->alarm.due += state->sampler->head_start;
	state->sampler->head_start = 0;
	return signals;
}

/* An interrupt that is replayed after a sleep has no registers. Its samples stay due. */
static void serve(struct pxa_counter *counter, u64 now)
{
	struct pt_regs *regs = get_irq_regs();
	struct pxa_core_event *state;
	u64 periods;

	pxa_counter_read(counter, false);
	while (regs && (state = first_due(counter))) {
		if (unlikely(state->sampler->head_start) && take_back_head_start(state))
			continue;
		periods = pxa_period_next(state->sampler, counter->total - state->alarm.due, now);
		set_alarm(state);
		take(state, periods, regs, now);
	}
	pxa_counter_arm(counter);
}

/* The counters pause, so that samples do not count their own cost and a group reads as one. */
void pxa_sampling_overflow(u32 overflows)
{
	u64 now;

	pxa_counters_pause();
	now = pxa_now();
	for (int idx = 0; overflows; idx++, overflows >>= 1)
		if (overflows & 1)
			serve(pxa_counter_at(idx), now);
	pxa_throttle_charge(now);
	pxa_counters_unpause();
}
