/* SPDX-License-Identifier: GPL-2.0 */
/* What the overflow interrupt and the timer both do with a sampler. */
#ifndef PXA_CORE_OUTPUT_H
#define PXA_CORE_OUTPUT_H

#include "period.h"

void pxa_sampler_update(struct pxa_core_event *state);
void pxa_sample_write(struct pxa_core_event *state, u64 weight, struct pt_regs *regs);
void pxa_sample_write_and_review(struct pxa_core_event *state, u64 weight, struct pt_regs *regs);

/* The event may have been stopped when this returns. */
static __always_inline void pxa_sample_output(struct pxa_core_event *state, u64 weight,
					      struct pt_regs *regs)
{
	if (unlikely(pxa_pace_note_sample(&state->family->pace)))
		pxa_sample_write_and_review(state, weight, regs);
	else
		pxa_sample_write(state, weight, regs);
}

#endif
