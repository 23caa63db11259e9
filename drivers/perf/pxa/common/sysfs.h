/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_SYSFS_H
#define PXA_SYSFS_H

#include <linux/device.h>

/* Each returns a PMU's attr_groups, which last as long as @dev is bound, or NULL. */
const struct attribute_group **pxa_core_sysfs(struct device *dev);
const struct attribute_group **pxa_mc_sysfs(struct device *dev, unsigned int burst_bytes);

#endif
