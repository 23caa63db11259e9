// SPDX-License-Identifier: GPL-2.0
/*
 * When a sample is due, and what it weighs.
 *
 * The events are cut into stretches. One event of each is sampled, and weighs the length
 * of its stretch. With a fixed period it is the last. Where we choose the period it is
 * drawn at random, so every event has the same chance however the lengths change, and no
 * loop can keep step with the samples.
 *
 * The perf core's own choice is no use here: a module's samples bypass it, it starts at 1,
 * and it swings with every burst. Ours comes from the mean rate over the last second, and
 * so stays put through bursts and lulls. Only when the samples get further from their
 * schedule than some leeway does it double, or halve, with every few more.
 */
#include <linux/bitops.h>
#include <linux/math64.h>
#include <linux/prandom.h>
#include <linux/sched/clock.h>
#include <linux/sched/signal.h>

#include "period.h"

#define FRACTION_BITS		4
#define ONE_EVENT		BIT(FRACTION_BITS)
#define MAX_HISTORY_EVENTS	BIT_ULL(40)
#define MEMORY_NS		BIT(30)

/* The leeway is this many samples, and an eighth of the history. */
#define LEEWAY_SAMPLES		16
#define STEPS_TO_DOUBLE		4
#define MAX_DOUBLINGS		16

/*
 * The fixed periods split this much more leeway, so that a burst passes before any is
 * lengthened. The clock's events get only a moment's worth: they have no bursts, and more
 * would overstate the start of a profile.
 */
#define GRACE_SAMPLES		1024
#define CLOCK_GRACE_NS		1500000

/* Below this, a profile of cycles would show little but its own interrupts. */
#define MIN_CLOCK_PERIOD	4096

#define SHORTEST_BATCH		4U
#define LONGEST_PACED_BATCH	16U
#define LONGEST_FIXED_BATCH	256U

static struct rnd_state random_state;

/* The draws need only owe nothing to the workload, so any seed will do. */
void pxa_random_init(void)
{
	prandom_seed_state(&random_state, 168);
}

u64 pxa_random_below(u64 limit)
{
	return mul_u64_u32_shr(limit, prandom_u32_state(&random_state), 32);
}

/* The length of a new stretch. Rounding at random keeps the mean right for short ones. */
u64 pxa_period_length(const struct pxa_core_event *state)
{
	const struct perf_event *event = state->event;
	u64 length = state->family->pace.period;

	if (!pxa_is_paced(state))
		return event->hw.sample_period;
	if (length < ONE_EVENT * ONE_EVENT)
		length += pxa_random_below(ONE_EVENT);
	return max(length >> FRACTION_BITS, event->attr.freq ? 1 : event->hw.sample_period);
}

/* Returns the events from the stretch's start to its sample. */
static u64 begin_stretch(struct pxa_core_event *state)
{
	state->weight = pxa_period_length(state);
	state->after_due = pxa_is_paced(state) ? pxa_random_below(state->weight) : 0;
	return state->weight - state->after_due;
}

/* Whether the reader takes each sample for more than a fixed period. */
static bool weighs(const struct perf_event *event)
{
	return event->attr.freq || pxa_carries_weight(event);
}

u64 pxa_period_take_paced(struct pxa_core_event *state)
{
	u64 start = state->alarm.due + state->after_due, weight = state->weight;
	s64 late = state->counter->total - start;

	state->alarm.due = start + begin_stretch(state);
	/* Stretches that passed before the interrupt came would all have this address. */
	if (unlikely(late >= (s64)state->weight) && pxa_is_paced(state) && weighs(state->event)) {
		u64 passed = div64_u64(late, state->weight) * state->weight;

		state->alarm.due += passed;
		weight += passed;
	}
	return weight;
}

/* A program that profiles itself, or the whole system, may count on its first overflow. */
static bool starts_exactly(const struct perf_event *event)
{
	return !event->parent && (!(event->attach_state & PERF_ATTACH_TASK) ||
				  same_thread_group(event->hw.target, current));
}

u32 pxa_asked_gap_ns(const struct perf_event *event)
{
	/* PERF_EVENT_IOC_PERIOD changes only the parent's frequency. */
	event = event->parent ?: event;
	return event->attr.freq ? (u32)NSEC_PER_SEC / (u32)event->attr.sample_freq : 0;
}

static void init_pace(struct pxa_pace *pace, const struct pxa_core_event *state)
{
	pace->batch = SHORTEST_BATCH;
	pace->batch_left = SHORTEST_BATCH;
	pace->gap_ns = pxa_asked_gap_ns(state->event);
	pace->period = ONE_EVENT;
	/* Other events feel their way up from 1. These would begin with a burst of samples. */
	if (state->signal.type->follows_clock) {
		pace->history_ns = 2 * pace->gap_ns;
		pace->history_events = pace->history_ns;
		pace->period = (u64)pace->gap_ns << FRACTION_BITS;
	}
}

void pxa_period_init(struct pxa_core_event *state)
{
	if (!state->event->parent)
		init_pace(&state->family->pace, state);
	state->left = begin_stretch(state);
	/* Or a thread that is shorter than the period would never be sampled. */
	if (!pxa_is_paced(state) && !starts_exactly(state->event))
		state->left -= pxa_random_below(state->weight);
}

/* For a new fixed period. */
void pxa_period_restart(struct pxa_core_event *state)
{
	state->family->pace.lengthened = false;
	state->left = begin_stretch(state);
}

/*
 * When events have got rarer, the stretch is cut short and another begins. That favours
 * no event, since the moment of a start owes nothing to where the sample lay.
 */
void pxa_period_start(struct pxa_core_event *state)
{
	if (state->left > 0 && pxa_is_paced(state) &&
	    state->weight > 2 * (state->family->pace.period >> FRACTION_BITS))
		state->left = begin_stretch(state);
	state->alarm.due = state->counter->total + state->left;
}

void pxa_period_stop(struct pxa_core_event *state)
{
	state->left = pxa_alarm_left(state->counter, &state->alarm);
}

void pxa_pace_start_clock(struct pxa_pace *pace)
{
	pace->stamp_ns = local_clock();
}

void pxa_pace_update_clock(struct pxa_pace *pace, u64 now)
{
	pace->unreviewed_ns += now - pace->stamp_ns;
	pace->stamp_ns = now;
}

/* Books the time since the last review. True if some history was forgotten. */
static bool extend_history(struct pxa_pace *pace)
{
	u64 time = pace->history_ns + pace->unreviewed_ns;
	u32 memory = max_t(u32, MEMORY_NS, 4 * pace->gap_ns);
	bool forgot = false;

	for (; time > memory; time /= 2) {
		pace->history_events /= 2;
		forgot = true;
	}
	pace->history_ns = time;
	pace->history_events = min(pace->history_events, MAX_HISTORY_EVENTS);
	return forgot;
}

static s32 leeway_of(const struct pxa_core_event *state, unsigned int samplers)
{
	const struct pxa_pace *pace = &state->family->pace;
	u32 time = pace->history_ns / 8;

	if (state->event->attr.freq)
		return LEEWAY_SAMPLES + time / pace->gap_ns;
	if (state->signal.type->follows_clock)
		return LEEWAY_SAMPLES + (time + CLOCK_GRACE_NS) / pace->gap_ns;
	return LEEWAY_SAMPLES + time / pace->gap_ns + GRACE_SAMPLES / samplers;
}

/* Books the samples since the last review, against those that the time allows. */
static void follow_schedule(struct pxa_pace *pace, s32 leeway)
{
	u32 time = min_t(u64, pace->unreviewed_ns + pace->spare_ns, U32_MAX);
	u32 scheduled = time / pace->gap_ns;
	s32 ahead = clamp(pace->ahead, -leeway, leeway) + pace->excess;

	ahead += pace->batch - pace->batch_left - scheduled;
	pace->ahead = clamp(ahead, -leeway, leeway);
	pace->excess = ahead - pace->ahead;
	pace->spare_ns = time - scheduled * pace->gap_ns;
	pace->unreviewed_ns = 0;
}

static u64 mean_period(const struct pxa_pace *pace)
{
	u64 period = mul_u64_u32_div(pace->history_events << FRACTION_BITS, pace->gap_ns,
				     max(pace->history_ns, 2 * pace->gap_ns));

	return max_t(u64, period, ONE_EVENT);
}

/* Each STEPS_TO_DOUBLE of the excess double the @mean period, or halve it. */
static u64 corrected(struct pxa_pace *pace, u64 mean)
{
	/*
	 * A greater excess would only delay the way back: the period cannot go below 1, and
	 * a mean that is climbing too must not carry it far past the mark.
	 */
	int fewest = -fls64(mean / ONE_EVENT), most = max(fls64(pace->period) - fls64(mean), 0) + 1;
	int part, doublings;

	pace->excess = clamp(pace->excess, STEPS_TO_DOUBLE * fewest,
			     STEPS_TO_DOUBLE * min(most, MAX_DOUBLINGS));
	part = pace->excess & (STEPS_TO_DOUBLE - 1);
	doublings = (pace->excess - part) / STEPS_TO_DOUBLE;
	mean += mean / STEPS_TO_DOUBLE * part;
	return doublings < 0 ? mean >> -doublings : mean << doublings;
}

/*
 * Samples without weights keep their shares only while the period stays the same. So it
 * has a floor that is slow to fall, and that follows corrections only if they last.
 */
static u64 held(struct pxa_pace *pace, u64 mean, u64 period, bool may_fall)
{
	u64 floor = pace->held_period;

	if (period > floor)
		floor = min(period, max(mean, floor + floor / 16));
	else if (may_fall)
		floor -= floor / 4;
	pace->held_period = floor;
	return max(period, floor);
}

/**
 * pxa_pace_review() - choose the period for the stretches to come
 * @state: an event whose clock and events are up to date
 * @gap_ns: the mean time between samples to aim for; with a fixed period, the least
 * @samplers: how many events are sampling now
 */
void pxa_pace_review(struct pxa_core_event *state, u32 gap_ns, unsigned int samplers)
{
	struct pxa_pace *pace = &state->family->pace;
	struct perf_event *event = state->event;
	unsigned int batch = min(2U * pace->batch, LONGEST_FIXED_BATCH);
	u64 mean, period, before = pace->period;
	bool forgot;
	s32 leeway;

	pace->gap_ns = gap_ns;
	forgot = extend_history(pace);
	leeway = leeway_of(state, samplers);
	follow_schedule(pace, leeway);

	if (!pxa_is_paced(state)) {
		pace->lengthened = pace->excess > 0;
		pace->excess = 0;
		pace->held_period = 0;
		if (pace->lengthened)
			pace->ahead = 0;
	}

	if (pxa_is_paced(state)) {
		mean = mean_period(pace);
		period = corrected(pace, mean);
		/* A correction, or a climb, must be looked at again soon. */
		batch = pace->excess || period > before + before / 2 ? SHORTEST_BATCH :
			min(batch, LONGEST_PACED_BATCH);
		if (!weighs(event))
			period = held(pace, mean, period, forgot);
		else if (event->attr.freq && state->signal.type->follows_clock)
			period = max_t(u64, period, MIN_CLOCK_PERIOD * ONE_EVENT);
		pace->period = max_t(u64, period, ONE_EVENT);
		if (period >> FRACTION_BITS < event->hw.sample_period && pace->excess < 0)
			pace->lengthened = false;
	}

	pace->batch = pace->ahead + (s32)batch > leeway ? SHORTEST_BATCH : batch;
	pace->batch_left = pace->batch;
}
