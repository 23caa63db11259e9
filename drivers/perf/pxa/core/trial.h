/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_TRIAL_H
#define PXA_CORE_TRIAL_H

#include <linux/device.h>

#include "events.h"

bool pxa_all_counters_count(const struct pxa_core_event_type *types);
bool pxa_has_newer_codes(struct device *dev, const struct pxa_core_event_type *types);

#endif
