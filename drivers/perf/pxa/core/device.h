/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_DEVICE_H
#define PXA_CORE_DEVICE_H

#include <linux/platform_device.h>

extern struct platform_driver pxa_core_driver;

#endif
