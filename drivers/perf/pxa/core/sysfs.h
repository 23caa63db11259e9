/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_SYSFS_H
#define PXA_CORE_SYSFS_H

#include <linux/device.h>

#include "events.h"

const struct attribute_group **pxa_core_sysfs(struct device *dev, const char *pmu_name,
					      enum pxa_core_kind core);

#endif
