/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_POLL_H
#define PXA_CORE_POLL_H

#include "state.h"

void pxa_poll_init(void);
void pxa_poll_exit(void);
void pxa_poll_start(struct pxa_core_event *state);
void pxa_poll_set_backlog(struct pxa_core_event *state);

#endif
