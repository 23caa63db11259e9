// SPDX-License-Identifier: GPL-2.0
/* Devices for a tree without our nodes, such as mainline's. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/irqdomain.h>
#include <linux/of.h>
#include <linux/of_irq.h>
#include <linux/sizes.h>

#include "chips.h"
#include "compat.h"

static struct platform_device *core_device, *mc_device;

/* The chip, if it is for us to make this driver's device. */
static const struct pxa_chip * __init chip_without_node(struct platform_driver *driver)
{
	struct device_node *node = of_find_matching_node(NULL, driver->driver.of_match_table);
	const struct pxa_chip *chip;

	/* A disabled node counts: that is how a tree says no. */
	of_node_put(node);
	if (node)
		return NULL;

	chip = pxa_identify_chip(driver->driver.name);
	if (!chip || pxa_root_names(chip))
		return chip;
	pr_notice("%s not bound: the device tree has no node for it, and its root is not %s\n",
		  driver->driver.name, chip->root_compatibles[0]);
	return NULL;
}

static unsigned int __init map_irq(const struct pxa_chip *chip, u32 line)
{
	struct of_phandle_args spec = { .args_count = 1, .args = { line } };
	unsigned int irq;

	spec.np = of_find_compatible_node(NULL, NULL, chip->intc_compatible);
	irq = spec.np ? irq_create_of_mapping(&spec) : 0;
	of_node_put(spec.np);
	return irq;
}

/* @base is 0 for a block with no registers in memory, and @line for one with no interrupt. */
static struct platform_device * __init create(const char *name, const struct pxa_chip *chip,
					      phys_addr_t base, u32 line)
{
	unsigned int irq = line ? map_irq(chip, line) : 0, count = 0;
	const struct resource registers = DEFINE_RES_MEM(base, SZ_4K);
	const struct resource interrupt = DEFINE_RES_IRQ(irq);
	struct platform_device *pdev;
	struct resource resources[2];

	if (base)
		resources[count++] = registers;
	if (irq)
		resources[count++] = interrupt;
	pdev = platform_device_register_simple(name, PLATFORM_DEVID_NONE, resources, count);
	if (IS_ERR(pdev))
		pr_err("%s not bound: cannot add its device: %pe\n", name, pdev);
	return pdev;
}

void __init pxa_create_devices(struct platform_driver *core, struct platform_driver *mc)
{
	const struct pxa_chip *chip = chip_without_node(core);

	if (chip)
		core_device = create(core->driver.name, chip, 0, chip->core_irq);

	chip = chip_without_node(mc);
	if (chip && chip->mc_events)
		mc_device = create(mc->driver.name, chip, chip->mc_base, chip->mc_irq);
}

void pxa_remove_devices(void)
{
	platform_device_unregister(core_device);
	platform_device_unregister(mc_device);
}
