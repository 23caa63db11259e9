/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_TRIAL_H
#define PXA_CORE_TRIAL_H

#include <linux/device.h>

#include "events.h"

bool pxa_all_counters_count(void);
bool pxa_has_newer_codes(struct device *dev);

#endif
