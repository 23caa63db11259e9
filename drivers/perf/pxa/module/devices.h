/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_MODULE_DEVICES_H
#define PXA_MODULE_DEVICES_H

#include <linux/platform_device.h>

void pxa_create_devices(struct platform_driver *core, struct platform_driver *mc);
void pxa_remove_devices(void);

#endif
