/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_EVENT_H
#define PXA_CORE_EVENT_H

#include <linux/perf_event.h>

#include "events.h"

int pxa_core_event_open(struct perf_event *event, enum pxa_core_kind kind);

#endif
