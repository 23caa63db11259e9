/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_GAUGE_H
#define PXA_CORE_GAUGE_H

#include "state.h"

void pxa_gauge_start(struct pxa_core_event *state);
void pxa_gauge_stop(struct pxa_core_event *state);
void pxa_gauge_update(struct pxa_core_event *state);

#endif
