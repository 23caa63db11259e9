/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_INTERRUPT_H
#define PXA_CORE_INTERRUPT_H

#include <linux/platform_device.h>

int pxa_interrupt_probe(struct platform_device *pdev, u32 cycles_on_pmn0);
void pxa_interrupt_resume(void);

#endif
