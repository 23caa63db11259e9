/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_ESTIMATE_H
#define PXA_CORE_ESTIMATE_H

#include "state.h"

bool pxa_estimates_wanted(void);
void pxa_estimate_init(struct pxa_core_event *state);
void pxa_estimate_start(struct pxa_core_event *state);
void pxa_estimate_stop(struct pxa_core_event *state);
void pxa_estimate_update(struct pxa_core_event *state);
void pxa_estimate_look(struct pxa_core_event *state, bool in_kernel);
void pxa_estimate_overflow(struct pxa_core_event *due, struct pt_regs *regs);
u32 pxa_estimate_gap_ns(const struct pxa_core_event *state);
bool pxa_interrupted_kernel(struct pt_regs *regs);

#endif
