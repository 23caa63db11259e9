// SPDX-License-Identifier: GPL-2.0
/* Perf driver for the counters of Marvell's PXA168, PXA910 and Kirkwood. */
#include <linux/module.h>
#include <linux/pxa_pmu.h>

#include "core/core.h"
#include "mc/mc.h"
#include "module/compat.h"

static struct platform_driver * const drivers[] = { &pxa_core_driver, &pxa_mc_driver };

static int __init pxa_pmu_init(void)
{
	int err = platform_register_drivers(drivers, ARRAY_SIZE(drivers));

	if (!err)
		pxa_create_devices(&pxa_core_driver, &pxa_mc_driver);
	return err;
}
module_init(pxa_pmu_init);

static void __exit pxa_pmu_exit(void)
{
	pxa_remove_devices();
	platform_unregister_drivers(drivers, ARRAY_SIZE(drivers));
}
module_exit(pxa_pmu_exit);

MODULE_DESCRIPTION("Marvell PXA168, PXA910 and Kirkwood PMUs");
MODULE_VERSION(PXA_PMU_VERSION);
MODULE_LICENSE("GPL");
