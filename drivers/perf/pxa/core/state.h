/* SPDX-License-Identifier: GPL-2.0 */
/* The pxa_core PMU: counters PMN0-3. */
#ifndef PXA_CORE_H
#define PXA_CORE_H

#include "regs.h"
#include "events.h"
#include "../common/irq-line.h"
#include "../common/pmu.h"

enum pxa_core_kind { PXA_COUNTING, PXA_SAMPLING, PXA_GAUGE };

/* event->pmu_private */
struct pxa_core_event {
	struct perf_event *event;
	const struct pxa_core_event_type *type;
	enum pxa_core_kind kind;
	u8 counter;		/* where it is, or was last */
	u8 allowed;
	bool one_mode;		/* exclude_user or exclude_kernel */
	u64 last;		/* the counter's value when last taken */

	/* Sampling */
	u64 unsampled;		/* events that no sample stands for yet */

	/* Sampling by frequency */
	u64 period;
	u64 running_ns;		/* on a counter, since the last sample */
	u64 stamp_ns;		/* when running_ns was last brought up to date */
	bool period_found;
};

struct pxa_core {
	struct pxa_core_event *on[PXA_NR_COUNTERS];
	/* What a started counter's control register holds in the kernel, and in user mode. */
	u32 control[PXA_NR_COUNTERS];
	u32 user_control[PXA_NR_COUNTERS];

	/* Sets of counters; the last two are within the first. */
	u32 started;
	u32 sampling;
	u32 split;		/* control and user_control differ */

	bool paused;
	bool suspended;
	bool throttled;
	struct pxa_irq_line line;
	struct pmu pmu;
};

/* The counters are part of the CPU, and there is one CPU. */
extern struct pxa_core pxa_core;

static __always_inline void pxa_core_write_controls(u32 counters, const u32 *control)
{
	if (!counters)
		return;
	if (counters & BIT(0))
		pmn_write_control(0, control[0]);
	if (counters & BIT(1))
		pmn_write_control(1, control[1]);
	if (counters & BIT(2))
		pmn_write_control(2, control[2]);
	if (counters & BIT(3))
		pmn_write_control(3, control[3]);
}

static __always_inline void pxa_core_halt(u32 counters)
{
	static const u32 stopped[PXA_NR_COUNTERS];

	pxa_core_write_controls(counters, stopped);
}

/* There is no common enable bit, so each counter is stopped by itself. */
static __always_inline void pxa_core_pause(void)
{
	pxa_core_halt(pxa_core.started);
	pxa_core.paused = true;
}

static __always_inline void pxa_core_unpause(void)
{
	pxa_core.paused = false;
	pxa_core_write_controls(pxa_core.started, pxa_core.control);
}

static __always_inline void pxa_core_load(struct pxa_core_event *state, u64 count)
{
	state->last = count;
	pmn_write_count(state->counter, count);
}

/* The events since the last call. While suspended, the counter may hold anything. */
static __always_inline u64 pxa_core_take(struct pxa_core_event *state)
{
	u64 last = state->last;

	if (unlikely(pxa_core.suspended))
		return 0;
	state->last = pmn_read_count(state->counter);
	return state->last - last;
}

/* core-open.c */
int pxa_core_event_init(struct perf_event *event);

/* core-count.c */
void pxa_core_set_callbacks(struct pmu *pmu);
void pxa_core_stop(struct perf_event *event, int flags);
void pxa_core_reset(void);
void pxa_core_save(void);
void pxa_core_restore(void);

/* core-sample.c */
int pxa_sampling_probe(struct platform_device *pdev);
void pxa_sampling_start(struct pxa_core_event *state);
void pxa_sampling_update(struct pxa_core_event *state);
void pxa_sampling_restore_irq(void);

/* core-modes.c */
#define PXA_CAN_SPLIT_MODES	(IS_ENABLED(CONFIG_CONTEXT_TRACKING_USER_FORCE) && \
				 IS_ENABLED(CONFIG_VIRT_CPU_ACCOUNTING_GEN) && \
				 IS_ENABLED(CONFIG_TRACEPOINTS))

int pxa_modes_get(void);
void pxa_modes_put(void);
void pxa_modes_start(struct pxa_core_event *state);

#endif
