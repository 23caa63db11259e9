/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_THROTTLE_H
#define PXA_CORE_THROTTLE_H

#include "state.h"

void pxa_throttle_set_interrupt_cost(u32 ns);
void pxa_throttle_init(struct pxa_load *load);
void pxa_throttle_note_cost(struct pxa_load *load, u64 ns);
void pxa_throttle_review(struct pxa_core_event *state);

#endif
