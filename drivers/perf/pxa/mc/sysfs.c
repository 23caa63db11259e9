// SPDX-License-Identifier: GPL-2.0
/* pxa_mc's files in sysfs, made from the event table. */
#include <linux/pxa_pmu.h>

#include "mc.h"

/* The first twenty decimal places of one byte in MiB, exactly: 2^-20 = 5^20 / 10^20. */
#define MIB_DECIMALS	95367431640625ULL

static void add_mc_event(struct pxa_attrs *attrs, const char *name, u8 code)
{
	pxa_attrs_add_string(attrs, PXA_DIR_EVENTS, name, "", "event=%#x", code);
}

/* If the burst size is unknown, @burst_bytes is 0, and the events in bytes are left out. */
const struct attribute_group **pxa_mc_sysfs(struct device *dev, const struct pxa_chip *chip,
					    unsigned int burst_bytes)
{
	struct pxa_attrs *attrs = pxa_attrs_create(dev);
	const struct pxa_mc_event_type *type;

	if (!attrs)
		return NULL;

	pxa_attrs_add_string(attrs, PXA_DIR_TOP, "cpumask", "", "0");
	pxa_attrs_add_string(attrs, PXA_DIR_TOP, "identifier", "", "%s", chip->mc_identifier);
	pxa_attrs_add_format(attrs, "event", PXA_MC_EVENT_MASK);

	for (type = chip->mc_events; type->name; type++) {
		add_mc_event(attrs, type->name, type->code);
		if (!type->as_bytes || !burst_bytes)
			continue;
		add_mc_event(attrs, type->as_bytes, type->code);
		pxa_attrs_add_string(attrs, PXA_DIR_EVENTS, type->as_bytes, ".unit", "MiB");
		pxa_attrs_add_string(attrs, PXA_DIR_EVENTS, type->as_bytes, ".scale", "0.%020llu",
				     burst_bytes * MIB_DECIMALS);
	}
	return pxa_attrs_groups(attrs);
}
