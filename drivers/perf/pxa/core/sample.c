// SPDX-License-Identifier: GPL-2.0
/* Taking samples: from the overflow interrupt, or from a timer when that does not work. */
#include <linux/completion.h>
#include <linux/hash.h>
#include <linux/sched/clock.h>
#include <asm/irq_regs.h>

#include "../module/overflow.h"
#include "period.h"

/*
 * Throttling. The perf core does not do it for a module. After each window of
 * samples, wait until the window has lasted long enough for the perf core's own
 * default limits: 100,000 samples a second and a quarter of the CPU.
 */
#define WINDOW_SAMPLES		1024
#define MIN_SAMPLE_GAP_NS	10000
#define CPU_SHARE_DIVISOR	4

/* Just off a millisecond, so as not to keep step with the tick. */
#define MAX_POLL_NS		997000
#define MIN_POLL_NS		100000

#define PROOFS			4
#define PROOF_TIMEOUT_MS	50

static struct {
	unsigned int samples_left;
	u64 start_ns;
	u64 sample_cost_ns;
	u64 irq_cost_ns;	/* the way in and out, which a handler cannot time */
	struct hrtimer timer;
} window;

static struct hrtimer poll_timer;
static DECLARE_COMPLETION(unclaimed_overflow);

void pxa_sampling_restore_irq(void)
{
	pmn_write_irq_enable(pxa_core.line.usable && !pxa_core.throttled ? PXA_ALL_COUNTERS : 0);
}

static void end_window(u64 now, u64 sample_cost)
{
	/* The cheaper of two, so that one sample with cold caches throttles nobody. */
	u64 cost = min(sample_cost, window.sample_cost_ns) + window.irq_cost_ns;
	u64 gap = max_t(u64, cost * CPU_SHARE_DIVISOR, MIN_SAMPLE_GAP_NS);
	u64 end = window.start_ns + WINDOW_SAMPLES * gap;

	window.samples_left = WINDOW_SAMPLES;
	window.sample_cost_ns = sample_cost;
	window.start_ns = max(now, end);
	if (now >= end)
		return;

	pxa_core.throttled = true;
	pxa_sampling_restore_irq();
	hrtimer_start(&window.timer, ns_to_ktime(end - now), HRTIMER_MODE_REL_HARD);
	pr_info_ratelimited("%s: sampling throttled; use a longer period\n", pxa_core.pmu.name);
}

/* These two return true if the event must stop. */
static __always_inline bool output(struct pxa_core_event *state, u64 weight)
{
	/* On the stack, most kernels would zero all of it for each sample. */
	static struct perf_sample_data data;
	struct perf_event *event = state->event;
	struct pt_regs *regs = get_irq_regs();

	if (state->one_mode) {
		if (user_mode(regs) ? event->attr.exclude_user : event->attr.exclude_kernel)
			return false;
		local64_add(weight, &event->count);
	}
	perf_sample_data_init(&data, 0, weight);
	return pxa_overflow(event, &data, regs);
}

static noinline bool output_and_end_window(struct pxa_core_event *state, u64 weight)
{
	u64 before = local_clock();
	bool stop = output(state, weight);
	u64 after = local_clock();

	end_window(after, after - before);
	return stop;
}

static __always_inline void update(struct pxa_core_event *state)
{
	u64 events = pxa_core_take(state);

	/* With :u or :k the counter has both modes in it, so only kept samples count. */
	if (!state->one_mode)
		local64_add(events, &state->event->count);
	pxa_period_add(state, events);
}

void pxa_sampling_update(struct pxa_core_event *state)
{
	update(state);
}

static __always_inline void arm(struct pxa_core_event *state)
{
	pxa_core_load(state, -pxa_period_left(state));
}

static __always_inline void sample_event(struct pxa_core_event *state)
{
	u64 weight;

	update(state);
	while (!pxa_core.throttled && (weight = pxa_period_take(state))) {
		if (likely(--window.samples_left) ? output(state, weight) :
						    output_and_end_window(state, weight)) {
			pxa_core_stop(state->event, 0);
			return;
		}
	}
	arm(state);
}

/* The counters pause, so that samples do not count their own cost and a group reads as one. */
static void sample_counters(u32 counters)
{
	pxa_core_pause();
	for (int n = 0; counters; n++, counters >>= 1)
		if (counters & 1 && pxa_core.sampling & BIT(n))
			sample_event(pxa_core.on[n]);
	pxa_core_unpause();

	/* Uniprocessor Arm has no irq_work interrupt: wake-ups would wait for the tick. */
	irq_work_run();
}

static enum hrtimer_restart unthrottle(struct hrtimer *timer)
{
	/* Still throttled, this drops the backlog and rearms. */
	sample_counters(pxa_core.sampling);
	pxa_core.throttled = false;
	pxa_sampling_restore_irq();
	return HRTIMER_NORESTART;
}

static ktime_t poll_interval(void)
{
	u32 interval = MAX_POLL_NS;

	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		if (pxa_core.sampling & BIT(n) && pxa_by_frequency(pxa_core.on[n]))
			interval = min(interval, pxa_frequency_interval_ns(pxa_core.on[n]));
	return ns_to_ktime(max_t(u32, interval, MIN_POLL_NS));
}

/* It lapses when it finds nothing to do, which spares a task switch the cancelling. */
static enum hrtimer_restart poll_counters(struct hrtimer *timer)
{
	sample_counters(pxa_core.sampling);
	if (!pxa_core.sampling)
		return HRTIMER_NORESTART;
	hrtimer_forward_now(timer, poll_interval());
	return HRTIMER_RESTART;
}

/*
 * The first look comes at a different point of the interval each time. A whole interval
 * would miss every brief task, and a steady beat those that the timer itself wakes.
 */
static void start_polling(void)
{
	static u32 phase;

	if (hrtimer_active(&poll_timer))
		return;
	phase += GOLDEN_RATIO_32;
	hrtimer_start(&poll_timer, reciprocal_scale(phase, poll_interval()), HRTIMER_MODE_REL_HARD);
}

void pxa_sampling_start(struct pxa_core_event *state)
{
	pxa_core.sampling |= BIT(state->counter);
	pxa_period_start(state);
	arm(state);
	if (!pxa_core.line.usable)
		start_polling();
}

static noinline irqreturn_t handle_stray(struct pxa_irq_line *line)
{
	pxa_irq_stray(line);
	if (!line->usable) {
		pxa_sampling_restore_irq();
		if (pxa_core.sampling)
			start_polling();
	}
	return IRQ_NONE;
}

static irqreturn_t handle_overflow(int irq, void *line)
{
	u32 overflows = pmn_read_overflows() & PXA_ALL_COUNTERS;

	if (unlikely(!overflows))
		return handle_stray(line);

	pmn_clear_overflows(overflows);
	if (likely(pxa_core.sampling))
		sample_counters(overflows);
	else
		complete(&unclaimed_overflow);
	return pxa_irq_handled(line);
}

/* Provokes a few, and keeps the time of the fastest. */
static bool overflow_interrupts(void)
{
	const struct pxa_core_event_type *cycles;
	u64 fastest = U64_MAX, start;

	cycles = pxa_generic_event_type(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES);
	for (int i = 0; i < PROOFS; i++) {
		bool interrupted;

		reinit_completion(&unclaimed_overflow);
		pmn_write_count(0, U64_MAX);
		pxa_sampling_restore_irq();
		start = local_clock();
		pmn_write_control(0, cycles->code[0]);
		interrupted = wait_for_completion_timeout(&unclaimed_overflow,
							  msecs_to_jiffies(PROOF_TIMEOUT_MS));
		fastest = min(fastest, local_clock() - start);
		pxa_core_reset();
		if (!interrupted)
			return false;
	}
	window.irq_cost_ns = fastest;
	return true;
}

static void stop_sampling(void *unused)
{
	hrtimer_cancel(&window.timer);
	hrtimer_cancel(&poll_timer);
	pxa_core_reset();
}

int pxa_sampling_probe(struct platform_device *pdev)
{
	struct pxa_irq_line *line = &pxa_core.line;
	int err;

	window.samples_left = WINDOW_SAMPLES;
	pxa_timer_setup(&window.timer, unthrottle);
	pxa_timer_setup(&poll_timer, poll_counters);

	err = pxa_irq_request(pdev, line, handle_overflow);
	if (err)
		return err;
	if (line->usable && !overflow_interrupts())
		pxa_irq_abandon(line, "a test overflow did not raise it");
	pxa_sampling_restore_irq();
	return devm_add_action_or_reset(&pdev->dev, stop_sampling, NULL);
}
