// SPDX-License-Identifier: GPL-2.0
/* The platform driver for the core counters. */
#include <linux/module.h>
#include <linux/of.h>
#include <linux/pm.h>

#include "state.h"
#include "../common/sysfs.h"

static int pxa_core_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct pmu *pmu = &pxa_core.pmu;
	int err;

	err = pxa_claim_block(dev, pmu);
	if (err)
		return err;

	pmu->task_ctx_nr = perf_hw_context;
	pmu->capabilities = PERF_PMU_CAP_EXTENDED_HW_TYPE | PXA_CAP_RELOADABLE;
	pxa_core_set_callbacks(pmu);
	pmu->attr_groups = pxa_core_sysfs(dev);
	if (!pmu->attr_groups)
		return -ENOMEM;

	pxa_core_reset();
	err = pxa_sampling_probe(pdev) ?: pxa_pmu_register(dev, pmu, "pxa_core");
	if (err)
		return err;

	dev_info(dev, "pxa_core: %d counters, sampling from %s\n", PXA_NR_COUNTERS,
		 pxa_core.line.usable ? "the overflow interrupt" : "a timer");
	if (pmn_user_access_granted())
		dev_notice(dev, "user access is on: any program can read and change the counters\n");
	return 0;
}

static int pxa_core_suspend(struct device *dev)
{
	local_irq_disable();
	pxa_core_save();
	local_irq_enable();
	return 0;
}

static int pxa_core_resume(struct device *dev)
{
	local_irq_disable();
	pxa_core_restore();
	local_irq_enable();
	return 0;
}

static const struct dev_pm_ops pxa_core_pm_ops = {
	NOIRQ_SYSTEM_SLEEP_PM_OPS(pxa_core_suspend, pxa_core_resume)
};

static const struct of_device_id pxa_core_of_match[] = {
	{ .compatible = "marvell,mohawk-pmu" },
	{}
};
MODULE_DEVICE_TABLE(of, pxa_core_of_match);

struct platform_driver pxa_core_driver = {
	.probe = pxa_core_probe,
	.driver = {
		.name = "pxa-core-pmu",
		.of_match_table = pxa_core_of_match,
		.pm = pm_sleep_ptr(&pxa_core_pm_ops),
		/* Unbinding would pull the PMU from under open events. */
		.suppress_bind_attrs = true,
	},
};
