/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_SAMPLE_H
#define PXA_CORE_SAMPLE_H

#include "state.h"

/* These take estimates too. */
void pxa_sampling_init(struct pxa_core_event *state);
void pxa_sampling_start(struct pxa_core_event *state);
void pxa_sampling_stop(struct pxa_core_event *state);
void pxa_sampling_update(struct pxa_core_event *state);

void pxa_sampling_overflow(u32 overflows);
void pxa_sampling_use_timer(void);

#endif
