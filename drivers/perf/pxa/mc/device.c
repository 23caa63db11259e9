// SPDX-License-Identifier: GPL-2.0
/* The platform driver for the memory controller's counters. */
#include <linux/io.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/pm.h>

#include "mc.h"

static struct pxa_mc pxa_mc;

/*
 * Return the bytes that one READ or WRITE command transfers, or 0 if no source explains the
 * controller's setting.
 */
static unsigned int burst_bytes(struct device *dev, void __iomem *base)
{
	u32 control = readl_relaxed(base + MC_SDRAM_CONTROL_4);
	u32 width = FIELD_GET(MC_BUS_WIDTH, control);
	u32 burst_log2 = FIELD_GET(MC_BURST_LOG2, control);

	if (width <= 1 && burst_log2 >= 1 && burst_log2 <= 4)
		return (2 << width) << burst_log2;
	dev_notice(dev, "no byte events: cannot decode SDRAM control 4 (%#x)\n", control);
	return 0;
}

static void __iomem *map_registers(struct platform_device *pdev)
{
	struct resource *region = platform_get_resource(pdev, IORESOURCE_MEM, 0);

	if (region && resource_size(region) >= MC_COUNT + sizeof(u32))
		return devm_ioremap_resource(&pdev->dev, region);
	return IOMEM_ERR_PTR(dev_err_probe(&pdev->dev, -EINVAL, "reg is missing or too short\n"));
}

static int pxa_mc_probe(struct platform_device *pdev)
{
	const struct pxa_chip *chip = pxa_identify_chip(pdev->dev.driver->name);
	struct device *dev = &pdev->dev;
	struct pxa_mc *mc = &pxa_mc;
	void __iomem *base;
	int err;

	if (!chip)
		return -ENODEV;
	if (!chip->mc_events) {
		dev_notice(dev, "not bound: a %s has no such counters\n", chip->name);
		return -ENODEV;
	}
	err = pxa_pmu_claim(dev, &mc->pmu);
	if (err)
		return err;
	base = map_registers(pdev);
	if (IS_ERR(base))
		return PTR_ERR(base);

	pxa_mc_pmu_init(mc, chip->mc_events);
	mc->pmu.attr_groups = pxa_mc_sysfs(dev, chip, burst_bytes(dev, base));
	if (!mc->pmu.attr_groups)
		return -ENOMEM;

	err = pxa_mc_counters_probe(pdev, &mc->counters, base, chip->mc_events[0].code) ?:
	      pxa_pmu_register(dev, &mc->pmu, "pxa_mc");
	if (err)
		return err;

	dev_info(dev, "pxa_mc: %d counters, wraps caught by %s\n", PXA_NR_COUNTERS,
		 mc->counters.line.usable ? "the overflow interrupt and a timer" : "a timer");
	return 0;
}

static int pxa_mc_suspend(struct device *dev)
{
	local_irq_disable();
	pxa_mc_counters_suspend(&pxa_mc.counters);
	local_irq_enable();
	return 0;
}

static int pxa_mc_resume(struct device *dev)
{
	local_irq_disable();
	pxa_mc_counters_resume(&pxa_mc.counters);
	local_irq_enable();
	return 0;
}

static const struct dev_pm_ops pxa_mc_pm_ops = {
	NOIRQ_SYSTEM_SLEEP_PM_OPS(pxa_mc_suspend, pxa_mc_resume)
};

static const struct of_device_id pxa_mc_of_match[] = {
	{ .compatible = "marvell,pxa168-mc-pmu" },
	{}
};
MODULE_DEVICE_TABLE(of, pxa_mc_of_match);

struct platform_driver pxa_mc_driver = {
	.probe = pxa_mc_probe,
	.driver = {
		.name = "pxa-mc-pmu",
		.of_match_table = pxa_mc_of_match,
		.pm = pm_sleep_ptr(&pxa_mc_pm_ops),
		/* Unbinding would unregister the PMU while events still use it. */
		.suppress_bind_attrs = true,
	},
};
