// SPDX-License-Identifier: GPL-2.0
/* The table of supported chips, and the detection of the one that we run on. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/of.h>
#include <asm/cputype.h>

#include "chips.h"
#include "mc/mc.h"

#define MOHAWK		.pmu_name = "mohawk", .core = PXA_MOHAWK, .has_overflow_regs = true, \
			.intc_compatible = "mrvl,mmp-intc"
#define ARM926_PART	0x9260

/* If several chips match the CPU ID and the device tree names none, the first is chosen. */
static const struct pxa_chip chips[] = {
	{
		.name = "PXA168",
		.cpu_id = 0x56158400, .cpu_id_mask = 0xffffff00,
		.root_compatibles = { "mrvl,pxa168", "mrvl,pxa168-aspenite" },
		MOHAWK,
		.core_irq = 60,
		.mc_events = pxa168_mc_events,
		.mc_identifier = "pxa168",
		.mc_irq = 26,
		.mc_base = 0xb0000000,
	}, {
		.name = "PXA910",
		/* A PXA910 has the PXA168's CPU ID, or 0x561580xx on early parts. */
		.cpu_id = 0x56158000, .cpu_id_mask = 0xfffffb00,
		.root_compatibles = { "mrvl,pxa910", "mrvl,pxa910-dkb" },
		MOHAWK,
		.core_irq = 58,
	}, {
		.name = "Kirkwood",
		.cpu_id = 0x56251310, .cpu_id_mask = 0xfffffff0,
		.root_compatibles = { "marvell,kirkwood" },
		.pmu_name = "feroceon",
		.core = PXA_FEROCEON,
	},
};

/**
 * pxa_machine_is_chip() - test whether the device tree's root node names a chip
 * @chip: the chip to test for
 *
 * Return: true if the root is compatible with @chip.
 */
bool pxa_machine_is_chip(const struct pxa_chip *chip)
{
	for (int i = 0; i < ARRAY_SIZE(chip->root_compatibles); i++)
		if (chip->root_compatibles[i] &&
		    of_machine_is_compatible(chip->root_compatibles[i]))
			return true;
	return false;
}

/**
 * pxa_identify_chip() - find the chip that we run on
 * @driver: the name of the calling driver, for the log
 *
 * The CPU ID must agree with the device tree, because a tree can be wrong, and on another core the
 * driver's CP15 accesses could do anything.
 *
 * Return: the chip, or NULL after logging why @driver cannot bind.
 */
const struct pxa_chip *pxa_identify_chip(const char *driver)
{
	const struct pxa_chip *chip, *named = NULL;
	u32 id = read_cpuid_id();
	bool may_be_pxa168;

	for (chip = chips; chip < chips + ARRAY_SIZE(chips); chip++)
		if (pxa_machine_is_chip(chip))
			named = chip;
	for (chip = chips; chip < chips + ARRAY_SIZE(chips); chip++)
		if ((id & chip->cpu_id_mask) == chip->cpu_id && (!named || chip == named))
			return chip;

	may_be_pxa168 = (id & 0xfff0) == ARM926_PART && (!named || named == chips);
	pr_notice("%s not bound: the CPU ID is not a %s's (CPU ID %#x)%s\n", driver,
		  named ? named->name : "known chip", id, !may_be_pxa168 ? "" :
		  "; a PXA168 shows this ID until the boot loader sets SEL_MRVL_ID, bit 8 at 0xd4282c08");
	return NULL;
}
