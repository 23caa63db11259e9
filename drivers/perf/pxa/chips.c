// SPDX-License-Identifier: GPL-2.0
/* The chips that we know, and which of them this is. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/of.h>
#include <asm/cputype.h>

#include "chips.h"
#include "core/events.h"
#include "mc/events.h"

#define MOHAWK		.cpu_id = 0x56158400, .cpu_id_mask = 0xffffff00
#define ARM926_PART	0x9260

/* Of chips with one CPU ID, the first stands in when the tree's root names none. */
static const struct pxa_chip chips[] = {
	{
		.name = "PXA168", MOHAWK,
		.root_compatibles = { "mrvl,pxa168", "mrvl,pxa168-aspenite" },
		.core_events = pxa_mohawk_events,
		.mc_events = pxa168_mc_events,
		.mc_identifier = "pxa168",
		.intc_compatible = "mrvl,mmp-intc",
		.core_irq = 60,
		.mc_irq = 26,
		.mc_base = 0xb0000000,
	}, {
		.name = "PXA910", MOHAWK,
		.root_compatibles = { "mrvl,pxa910", "mrvl,pxa910-dkb" },
	},
};

bool pxa_root_names(const struct pxa_chip *chip)
{
	for (int i = 0; i < ARRAY_SIZE(chip->root_compatibles); i++)
		if (chip->root_compatibles[i] &&
		    of_machine_is_compatible(chip->root_compatibles[i]))
			return true;
	return false;
}

/*
 * Returns a supported chip, or logs why @driver cannot bind. It goes by the CPU ID, since
 * a node can be wrong, and on another core our CP15 accesses could do anything.
 */
const struct pxa_chip *pxa_identify_chip(const char *driver)
{
	const struct pxa_chip *chip, *found = NULL;
	u32 id = read_cpuid_id();

	for (chip = chips; chip < chips + ARRAY_SIZE(chips); chip++)
		if ((id & chip->cpu_id_mask) == chip->cpu_id && (!found || pxa_root_names(chip)))
			found = chip;

	if (found && found->core_events)
		return found;
	if (found)
		pr_notice("%s not bound: this is a %s, which is not supported\n", driver,
			  found->name);
	else
		pr_notice("%s not bound: the CPU ID is not a PXA168's (CPU ID %#x)%s\n", driver, id,
			  (id & 0xfff0) != ARM926_PART ? "" :
			  "; one shows this ID until the boot loader sets SEL_MRVL_ID, bit 8 at 0xd4282c08");
	return NULL;
}
