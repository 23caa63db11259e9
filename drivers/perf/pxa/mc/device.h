/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_MC_DEVICE_H
#define PXA_MC_DEVICE_H

#include <linux/platform_device.h>

extern struct platform_driver pxa_mc_driver;

#endif
