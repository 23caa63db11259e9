/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_MC_SYSFS_H
#define PXA_MC_SYSFS_H

#include <linux/device.h>

#include "../chips.h"

const struct attribute_group **pxa_mc_sysfs(struct device *dev, const struct pxa_chip *chip,
					    unsigned int burst_bytes);

#endif
