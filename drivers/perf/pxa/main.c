// SPDX-License-Identifier: GPL-2.0
/* Perf driver for the Marvell PXA168: knowing the chip, and finding its two blocks. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/irqdomain.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/of_irq.h>
#include <linux/sizes.h>
#include <asm/cputype.h>

#include "common/pmu.h"

/* The PXA910 has this ID too, with other interrupts and another memory controller. */
#define MOHAWK_ID	0x56158400
#define MOHAWK_ID_MASK	0xffffff00

/* What dts/pxa168-pmu.dtsi says, for a tree that lacks it. */
static struct block {
	struct platform_driver *driver;
	u32 irq_line;
	struct resource registers;
	struct platform_device *created;
} blocks[] = {
	{ &pxa_core_driver, 60 },
	{ &pxa_mc_driver, 26, DEFINE_RES_MEM(0xb0000000, SZ_4K) },
};

static struct platform_driver * const drivers[] = { &pxa_core_driver, &pxa_mc_driver };

static const char *why_not_this_chip(void)
{
	if ((read_cpuid_id() & MOHAWK_ID_MASK) != MOHAWK_ID)
		return "the CPU ID is not a PXA168's";
	if (of_machine_is_compatible("mrvl,pxa910") || of_machine_is_compatible("mrvl,pxa910-dkb"))
		return "this is a PXA910, not a PXA168";
	return NULL;
}

/* A node can be wrong, and on another core our CP15 accesses could do anything. */
int pxa_check_chip(struct device *dev)
{
	const char *why = why_not_this_chip();

	if (!why)
		return 0;
	dev_err(dev, "not bound: %s (CPU ID %#x)\n", why, read_cpuid_id());
	return -ENODEV;
}

/* A disabled node counts: that is how a tree says no. */
static bool tree_describes(const struct block *block)
{
	struct device_node *node;

	node = of_find_matching_node(NULL, block->driver->driver.of_match_table);
	of_node_put(node);
	return node;
}

static unsigned int map_irq(u32 line)
{
	struct of_phandle_args spec = { .args_count = 1, .args = { line } };
	unsigned int irq;

	spec.np = of_find_compatible_node(NULL, NULL, "mrvl,mmp-intc");
	irq = spec.np ? irq_create_of_mapping(&spec) : 0;
	of_node_put(spec.np);
	return irq;
}

static void create_device(struct block *block)
{
	const char *name = block->driver->driver.name, *why = why_not_this_chip();
	struct platform_device *pdev;
	struct resource resources[2];
	unsigned int count = 0, irq;

	if (!why && !of_machine_is_compatible("mrvl,pxa168") &&
	    !of_machine_is_compatible("mrvl,pxa168-aspenite"))
		why = "the device tree has no node for it, and its root is not mrvl,pxa168";
	if (why) {
		pr_notice("%s not bound: %s (CPU ID %#x)\n", name, why, read_cpuid_id());
		return;
	}

	if (block->registers.flags)
		resources[count++] = block->registers;
	irq = map_irq(block->irq_line);
	if (irq)
		resources[count++] = (struct resource){ irq, irq, .flags = IORESOURCE_IRQ };

	pdev = platform_device_register_simple(name, PLATFORM_DEVID_NONE, resources, count);
	if (IS_ERR(pdev))
		pr_err("%s not bound: cannot add its device: %pe\n", name, pdev);
	else
		block->created = pdev;
}

static int __init pxa_pmu_init(void)
{
	int err = platform_register_drivers(drivers, ARRAY_SIZE(drivers));

	if (err)
		return err;
	for (int i = 0; i < ARRAY_SIZE(blocks); i++)
		if (!tree_describes(&blocks[i]))
			create_device(&blocks[i]);
	return 0;
}
module_init(pxa_pmu_init);

static void __exit pxa_pmu_exit(void)
{
	for (int i = 0; i < ARRAY_SIZE(blocks); i++)
		platform_device_unregister(blocks[i].created);
	platform_unregister_drivers(drivers, ARRAY_SIZE(drivers));
}
module_exit(pxa_pmu_exit);

MODULE_DESCRIPTION("Marvell PXA168 core and memory-controller PMUs");
MODULE_LICENSE("GPL");
