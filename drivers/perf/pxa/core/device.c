// SPDX-License-Identifier: GPL-2.0
/* The platform driver for the core counters. */
#include <linux/module.h>
#include <linux/of.h>
#include <linux/pm.h>

#include "core.h"

static struct pxa_core pxa_core;

static void stop_counters(void *unused)
{
	pxa_timer_exit();
	pxa_tick_exit();
	pxa_counters_reset();
}

static void restore_user_access(void *unused)
{
	pmn_swap_user_access(true);
}

/* Direct access to the counters from user mode would bypass perf's permission checks. */
static int disable_user_access(struct device *dev)
{
	if (!pxa_counters.has_overflow_regs || !pmn_swap_user_access(false))
		return 0;
	dev_info(dev, "the boot loader left user access on; it is off until the driver goes\n");
	return devm_add_action_or_reset(dev, restore_user_access, NULL);
}

static int start_counters(struct platform_device *pdev, const struct pxa_chip *chip)
{
	struct device *dev = &pdev->dev;
	int err;

	pxa_counters_init(chip->has_overflow_regs);
	if (!pxa_selftest_counters()) {
		dev_err(dev, "not bound: the counters do not count\n");
		return -ENODEV;
	}

	err = pxa_calibrate(dev);
	if (err)
		return err;
	pxa_period_init();
	pxa_timer_init();
	pxa_tick_init();
	if (chip->has_overflow_regs)
		err = pxa_interrupt_probe(pdev);
	return err ?: devm_add_action_or_reset(dev, stop_counters, NULL);
}

static int pxa_core_probe(struct platform_device *pdev)
{
	const struct pxa_chip *chip = pxa_identify_chip(pdev->dev.driver->name);
	struct device *dev = &pdev->dev;
	struct pmu *pmu = &pxa_core.pmu;
	enum pxa_core_kind kind;
	int err;

	if (!chip)
		return -ENODEV;
	err = pxa_pmu_claim(dev, pmu) ?: start_counters(pdev, chip);
	if (err)
		return err;

	kind = chip->core;
	if (kind == PXA_FEROCEON && !pxa_selftest_event_codes(dev))
		kind = PXA_OLDER_FEROCEON;
	if (chip->core == PXA_FEROCEON && pxa_selftest_l2(dev))
		kind |= PXA_FEROCEON_L2;
	pxa_core_pmu_init(&pxa_core, kind);
	pmu->attr_groups = pxa_core_sysfs(dev, chip->pmu_name, kind);
	if (!pmu->attr_groups)
		return -ENOMEM;
	err = disable_user_access(dev) ?: pxa_pmu_register(dev, pmu, "pxa_core");
	if (err)
		return err;

	dev_info(dev, "pxa_core: %d counters, sampling from %s\n", PXA_NR_COUNTERS,
		 pxa_counters.interrupts ? "the overflow interrupt" : "a timer");
	if (!IS_ENABLED(CONFIG_HIGH_RES_TIMERS))
		dev_notice(dev, "without CONFIG_HIGH_RES_TIMERS, multiplexing and timer samples wait for the tick\n");
	return 0;
}

static int pxa_core_suspend(struct device *dev)
{
	local_irq_disable();
	pxa_counters_suspend();
	local_irq_enable();
	return 0;
}

static int pxa_core_resume(struct device *dev)
{
	local_irq_disable();
	if (pxa_counters.has_overflow_regs)
		pmn_swap_user_access(false);
	pxa_counters_resume();
	pxa_interrupt_resume();
	local_irq_enable();
	return 0;
}

static const struct dev_pm_ops pxa_core_pm_ops = {
	NOIRQ_SYSTEM_SLEEP_PM_OPS(pxa_core_suspend, pxa_core_resume)
};

static const struct of_device_id pxa_core_of_match[] = {
	{ .compatible = "marvell,mohawk-pmu" },
	{ .compatible = "marvell,feroceon-pmu" },
	{}
};
MODULE_DEVICE_TABLE(of, pxa_core_of_match);

struct platform_driver pxa_core_driver = {
	.probe = pxa_core_probe,
	.driver = {
		.name = "pxa-core-pmu",
		.of_match_table = pxa_core_of_match,
		.pm = pm_sleep_ptr(&pxa_core_pm_ops),
		/* Unbinding would unregister the PMU while events still use it. */
		.suppress_bind_attrs = true,
	},
};
