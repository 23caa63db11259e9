// SPDX-License-Identifier: GPL-2.0
/* Creates the platform devices if the device tree has no nodes for them, as in mainline. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/irqdomain.h>
#include <linux/of.h>
#include <linux/of_irq.h>
#include <linux/sizes.h>

#include "chips.h"
#include "compat.h"

static struct platform_device *core_device, *mc_device;

/* Return the chip if the device tree names it but has no node for @driver, and otherwise NULL. */
static const struct pxa_chip * __init chip_without_node(struct platform_driver *driver)
{
	struct device_node *node = of_find_matching_node(NULL, driver->driver.of_match_table);
	const struct pxa_chip *chip;

	/* Create no device even if the node is disabled, because that is how a tree opts out. */
	of_node_put(node);
	if (node)
		return NULL;

	chip = pxa_identify_chip(driver->driver.name);
	if (!chip || pxa_machine_is_chip(chip))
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

/* @base is 0 for a PMU without memory-mapped registers, and @line is 0 for one without an IRQ. */
static struct platform_device * __init create_device(const char *name, const struct pxa_chip *chip,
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

/**
 * pxa_create_devices() - create a device for each PMU that the device tree leaves out
 * @core: the driver of the core's PMU
 * @mc: the driver of the memory controller's PMU
 */
void __init pxa_create_devices(struct platform_driver *core, struct platform_driver *mc)
{
	const struct pxa_chip *chip = chip_without_node(core);

	if (chip)
		core_device = create_device(core->driver.name, chip, 0, chip->core_irq);

	chip = chip_without_node(mc);
	if (chip && chip->mc_events)
		mc_device = create_device(mc->driver.name, chip, chip->mc_base, chip->mc_irq);
}

void pxa_remove_devices(void)
{
	platform_device_unregister(core_device);
	platform_device_unregister(mc_device);
}
