// SPDX-License-Identifier: GPL-2.0
/*
 * Taking samples, for sampling events and for estimates. Each such event sets an alarm on its
 * counter for its next sample.
 *
 * An estimate is a counting event that excludes user or kernel mode, which the hardware cannot do.
 * It takes samples without writing them, keeps a running mean of how many were in user mode, and
 * splits the counter's increments between the modes in that ratio.
 */
#include <linux/uaccess.h>
#include <asm/irq_regs.h>

#include "core.h"
#include "module/compat.h"

#define SHARE_SHIFT		16
/*
 * An estimate's mean starts as if this many samples had been in user mode, so that a single sample
 * in the kernel cannot spoil the count of a short region of user code.
 */
#define FIRST_SHARE_SAMPLES	4
#define MAX_SHARE_SAMPLES	16
/* An estimate's gap, in multiples of an interrupt's cost. It keeps the slowdown under 3%. */
#define ESTIMATE_GAP		128

/*
 * Each counter raises its own overflow interrupts, so the gap grows with the number of counters in
 * use. One timer interrupt samples them all.
 */
static u32 estimate_gap_ns(void)
{
	u32 sources = pxa_counters.interrupts ? hweight8(pxa_counters.used_mask) : 1;

	return min_t(u64, (u64)ESTIMATE_GAP * max(sources, 1U) * pxa_timing.mean_cost_ns,
		     NSEC_PER_SEC);
}

/**
 * pxa_sampling_restart() - set up an event's sampler from its attributes
 * @state: the event, which is new or has been given a new period or frequency
 */
void pxa_sampling_restart(struct pxa_core_event *state)
{
	struct pxa_sampler *sampler = state->sampler;
	struct perf_event_attr *attr = &state->event->attr;
	bool fixed = state->kind == PXA_KIND_SAMPLING && !attr->freq;
	bool frequent = state->kind == PXA_KIND_ESTIMATE || state->evtsel.type->high_rate;

	sampler->user_share = BIT(SHARE_SHIFT);
	sampler->share_samples = FIRST_SHARE_SAMPLES;
	sampler->interval_ns = 0;
	sampler->first_offset = 0;
	sampler->min_period = fixed ? attr->sample_period : 1;
	if (state->kind == PXA_KIND_ESTIMATE)
		sampler->requested_gap_ns = estimate_gap_ns();
	else
		sampler->requested_gap_ns = fixed ? 0 : div64_u64(NSEC_PER_SEC, attr->sample_freq);
	/*
	 * A period that starts at 1 grows to the right length in a burst of samples, which only
	 * rare events need. Frequent events start with the guess of one event per cycle. So do all
	 * estimates, because a burst would spoil the count of a short region. If the guess is too
	 * long, pxa_period_update() corrects it.
	 */
	pxa_period_first(sampler, frequent ? pxa_ns_to_cycles(sampler->requested_gap_ns) : 1);
}

static void set_alarm(struct pxa_core_event *state)
{
	state->alarm.due = state->counter->total + state->sampler->period_left;
}

/* Store the events until the alarm in the sampler, and adjust the period for the time passed. */
static void save_alarm(struct pxa_core_event *state)
{
	struct pxa_sampler *sampler = state->sampler;
	bool guessed = state->kind == PXA_KIND_ESTIMATE &&
		       sampler->share_samples < MAX_SHARE_SAMPLES;
	struct pxa_core_event *other;

	sampler->period_left = state->alarm.due - state->counter->total;
	if (!pxa_counters.interrupts || !pxa_period_update(sampler, guessed))
		return;
	/*
	 * A new interval has begun. Move the alarm of every event that shares the sampler, or
	 * saving that alarm later would bring the old interval back.
	 */
	pxa_for_each_alarm(other, state->counter)
		if (other->sampler == sampler)
			set_alarm(other);
}

/**
 * pxa_sampling_start() - set the alarm of a sampling event or an estimate
 * @state: the event, whose counter is paused and has an up-to-date total
 */
void pxa_sampling_start(struct pxa_core_event *state)
{
	/*
	 * PERF_EVENT_IOC_PERIOD changes only the parent event, and zeroes its period_left. The
	 * parent's task may sleep while its children run, so they check the parent too.
	 */
	struct perf_event *parent = state->event->parent ?: state->event;
	struct hw_perf_event *hwc = &parent->hw;

	if (state->kind == PXA_KIND_SAMPLING && !local64_xchg(&hwc->period_left, 1))
		pxa_sampling_restart(parent->pmu_private);
	list_add_tail(&state->alarm.node, &state->counter->alarms);
	set_alarm(state);
	if (pxa_counters.interrupts) {
		state->sampler->stamp_ns = pxa_now();
		pxa_counter_arm(state->counter);
	}
}

/**
 * pxa_sampling_update() - update the count of a sampling event or an estimate
 * @state: the event, whose counter has an up-to-date total
 *
 * A sampling event that excludes a mode is not updated here. Its count is the sum of its samples'
 * weights, which write_sample() adds up.
 */
void pxa_sampling_update(struct pxa_core_event *state)
{
	struct perf_event *event = state->event;
	u64 events = pxa_consume_delta(state), in_user;

	if (state->kind == PXA_KIND_ESTIMATE) {
		in_user = events * state->sampler->user_share + state->user_fraction;
		state->user_fraction = in_user % BIT(SHARE_SHIFT);
		in_user >>= SHARE_SHIFT;
		local64_add((event->attr.exclude_user ? 0 : in_user) +
			    (event->attr.exclude_kernel ? 0 : events - in_user), &event->count);
	} else if (!pxa_excludes_a_mode(event)) {
		local64_add(events, &event->count);
	}
}

/**
 * pxa_sampling_stop() - update an event's count, and remove its alarm
 * @state: the event, whose counter is paused and has an up-to-date total
 */
void pxa_sampling_stop(struct pxa_core_event *state)
{
	pxa_sampling_update(state);
	save_alarm(state);
	list_del(&state->alarm.node);
	if (state->counter->slot.users && state->counter->armed)
		pxa_counter_arm(state->counter);
}

/**
 * pxa_sampling_adjust() - adjust the periods of a counter's events, as a stop and a start would
 * @counter: a paused counter
 */
void pxa_sampling_adjust(struct pxa_counter *counter)
{
	struct pxa_core_event *state;

	pxa_counter_read(counter, false);
	pxa_for_each_alarm(state, counter)
		save_alarm(state);
	pxa_counter_arm(counter);
}

/*
 * The kernel returns from a system call with interrupts disabled, so an interrupt that falls due
 * then is taken in user mode, just after the SVC instruction. Attribute it to the kernel.
 */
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

/*
 * Add a sample to an estimate's running mean. First update every event that shares the mean, so
 * that they all split the same increments in the same ratio, and :u and :k add up to the plain
 * count.
 */
static noinline void update_estimate(struct pxa_core_event *due, struct pt_regs *regs)
{
	struct pxa_sampler *sampler = due->sampler;
	s32 seen = was_in_user_mode(regs) << SHARE_SHIFT;
	struct pxa_core_event *state;

	pxa_counter_read(due->counter, true);
	pxa_for_each_alarm(state, due->counter) {
		if (state->sampler == sampler) {
			pxa_sampling_update(state);
			set_alarm(state);
		}
	}
	sampler->share_samples += sampler->share_samples < MAX_SHARE_SAMPLES;
	sampler->user_share += (seen - sampler->user_share) / sampler->share_samples;
	sampler->requested_gap_ns = estimate_gap_ns();
}

static noinline void log_throttling(struct perf_event *event, struct pxa_sampler *sampler)
{
	if (sampler->throttle_logged || (!event->attr.freq && sampler->periods == 1))
		return;
	sampler->throttle_logged = true;
	if (pxa_may_log(sampler->privileged))
		pr_info("%s: sampling throttled; use a longer period\n", event->pmu->name);
}

static void write_sample(struct pxa_core_event *state, u64 periods, struct pt_regs *regs, u64 now)
{
	/*
	 * This is static because most kernels would zero it for each sample if it were on the
	 * stack.
	 */
	static struct perf_sample_data data;
	struct perf_event *event = state->event;
	u64 weight = periods * state->sampler->min_period;

	if (unlikely(state->sampler->gap_ns != state->sampler->requested_gap_ns))
		log_throttling(event, state->sampler);
	if (user_mode(regs) ? event->attr.exclude_user : event->attr.exclude_kernel)
		return;
	if (pxa_excludes_a_mode(event))
		local64_add(weight, &event->count);
	else if (unlikely(event->attr.sample_type & PERF_SAMPLE_READ))
		event->pmu->read(event);

	/*
	 * Without PERF_SAMPLE_PERIOD, the reader assumes that this sample weighs one period.
	 * Report the other periods as lost samples.
	 */
	if (periods > 1 && !event->attr.freq && !(event->attr.sample_type & PERF_SAMPLE_PERIOD))
		atomic64_add(periods - 1, &(event->parent ?: event)->lost_samples);

	perf_sample_data_init(&data, 0, weight);
	/*
	 * Reuse the handler's reading of local_clock(), which is perf's default clock and takes a
	 * PXA chip 1,000 cycles to read.
	 */
	if (!event->attr.use_clockid) {
		data.time = now;
		data.sample_flags |= PERF_SAMPLE_TIME;
	}
	pxa_overflow(event, &data, regs);
}

/* A sample can stop the event and the rest of its group, which removes their alarms. */
static void take_sample(struct pxa_core_event *state, u64 periods, struct pt_regs *regs, u64 now)
{
	if (state->kind == PXA_KIND_ESTIMATE)
		update_estimate(state, regs);
	else
		write_sample(state, periods, regs, now);
}

/**
 * pxa_sampling_take_timed() - take a sample from the timer
 * @state: an event whose interval of time has ended
 * @periods: the sample's weight, in multiples of the sampler's min_period
 * @now: local_clock()
 */
void pxa_sampling_take_timed(struct pxa_core_event *state, u64 periods, u64 now)
{
	struct pxa_sampler *sampler = state->sampler;

	/*
	 * The timer can sample only cycles. Any other sampling event was opened while the overflow
	 * interrupt still worked, and only counts from now on.
	 */
	if (unlikely(state->kind == PXA_KIND_SAMPLING && state->evtsel.type != pxa_cycles))
		return;
	/*
	 * Keep the alarm current, because the event's owner may ask for signals later, and
	 * pxa_sampling_poll() then continues from it.
	 */
	if (sampler->min_period > 1) {
		pxa_counter_read(state->counter, true);
		state->alarm.due = state->counter->total + sampler->min_period;
		sampler->first_offset = 0;
	}
	take_sample(state, periods, get_irq_regs(), now);
}

/**
 * pxa_sampling_poll() - take a sample from the timer if the counter shows that a period has ended
 * @state: an event that has a fixed period and sends a signal
 * @now: local_clock()
 */
void pxa_sampling_poll(struct pxa_core_event *state, u64 now)
{
	u64 period = state->sampler->min_period, periods;
	s64 late;

	pxa_counter_read(state->counter, true);
	late = state->counter->total - state->alarm.due - state->sampler->first_offset;
	if (late < 0)
		return;
	periods = 1 + div64_u64(late, period);
	state->alarm.due += periods * period;
	take_sample(state, periods, get_irq_regs(), now);
}

static struct pxa_core_event *find_due_event(struct pxa_counter *counter)
{
	struct pxa_core_event *state;

	pxa_for_each_alarm(state, counter)
		if ((s64)(state->alarm.due - counter->total) <= 0)
			return state;
	return NULL;
}

/*
 * An event that sends a signal must not overflow early, so undo the shortening of its first
 * period, and return true. This check waits until the shortened period ends, because a program can
 * ask for signals at any time after it opens the event, and no callback tells the driver.
 */
static bool restore_first_period(struct pxa_core_event *state)
{
	bool signals = pxa_sends_signal(state->event);

	if (signals)
		state->alarm.due += state->sampler->first_offset;
	state->sampler->first_offset = 0;
	return signals;
}

/*
 * Take every sample that is due on @counter. An interrupt that is replayed on resume has no
 * registers, so its samples stay due until the next one.
 */
static void handle_counter_overflow(struct pxa_counter *counter, u64 now)
{
	struct pt_regs *regs = get_irq_regs();
	struct pxa_core_event *state;
	u64 periods;

	pxa_counter_read(counter, false);
	while (regs && (state = find_due_event(counter))) {
		if (unlikely(state->sampler->first_offset) && restore_first_period(state))
			continue;
		periods = pxa_period_next(state->sampler, counter->total - state->alarm.due, now);
		set_alarm(state);
		take_sample(state, periods, regs, now);
	}
	pxa_counter_arm(counter);
}

/**
 * pxa_sampling_overflow() - handle the overflow interrupt
 * @overflows: the mask of counters that have overflowed
 *
 * The counters are paused meanwhile, so that they do not count the cost of sampling, and so that
 * the counts in a sample of a group are from the same moment.
 */
void pxa_sampling_overflow(u32 overflows)
{
	u64 now;

	pxa_counters_pause();
	now = pxa_now();
	for (int idx = 0; overflows; idx++, overflows >>= 1)
		if (overflows & 1)
			handle_counter_overflow(pxa_counter_at(idx), now);
	pxa_throttle_charge(now);
	pxa_counters_unpause();
}
