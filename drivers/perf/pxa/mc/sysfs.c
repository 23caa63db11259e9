// SPDX-License-Identifier: GPL-2.0
/* pxa_mc's files in sysfs, made from the event table. */
#include <linux/pxa_pmu.h>

#include "mc.h"

/* One byte in MiB, as twenty decimal places: 2^-20 = 5^20 / 10^20. */
#define MIB_DECIMALS	95367431640625ULL

static void add_mc_event(struct pxa_files *files, const char *name, u8 code)
{
	pxa_files_add(files, PXA_EVENTS, name, "", "event=%#x", code);
}

/* @burst_bytes is 0 when unknown, and then there are no byte events. */
const struct attribute_group **pxa_mc_sysfs(struct device *dev, const struct pxa_chip *chip,
					    unsigned int burst_bytes)
{
	struct pxa_files *files = pxa_files_begin(dev);
	const struct pxa_mc_event_type *type;

	if (!files)
		return NULL;

	pxa_files_add(files, PXA_TOP, "cpumask", "", "0");
	pxa_files_add(files, PXA_TOP, "identifier", "", "%s", chip->mc_identifier);
	pxa_files_add_format(files, "event", PXA_MC_EVENT_MASK);

	for (type = chip->mc_events; type->name; type++) {
		add_mc_event(files, type->name, type->code);
		if (!type->as_bytes || !burst_bytes)
			continue;
		add_mc_event(files, type->as_bytes, type->code);
		pxa_files_add(files, PXA_EVENTS, type->as_bytes, ".unit", "MiB");
		pxa_files_add(files, PXA_EVENTS, type->as_bytes, ".scale", "0.%020llu",
			      burst_bytes * MIB_DECIMALS);
	}
	return pxa_files_end(files);
}
