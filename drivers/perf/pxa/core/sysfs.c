// SPDX-License-Identifier: GPL-2.0
/* pxa_core's files in sysfs, made from the event table. */
#include <linux/pxa_pmu.h>

#include "core.h"

/* One term stands for both of L2's counters. */
static const char * const counter_terms[] = { "pmn0", "pmn1", "pmn2", "pmn3", "l2c" };

/* The interrupt may be given up at any time. */
static ssize_t sampling_show(struct device *dev, struct device_attribute *attr, char *text)
{
	return sysfs_emit(text, "%s\n", pxa_counters.interrupts ? "interrupt" : "timer");
}
static DEVICE_ATTR_RO(sampling);

/* Written as the event's first row in Marvell's list; the driver knows the others. */
static void add_core_event(struct pxa_files *files, const char *name,
			   const struct pxa_core_event_type *type)
{
	char terms[PXA_NR_COUNTERS * sizeof(",pmnN")];
	int length = 0;
	u32 code = 0;

	for (int n = 0; n < ARRAY_SIZE(counter_terms); n++) {
		code = code ?: pxa_code(type, n);
		if (code && pxa_code(type, n) == code)
			length += scnprintf(terms + length, sizeof(terms) - length, ",%s",
					    counter_terms[n]);
	}
	pxa_files_add(files, PXA_EVENTS, name, "", "event=%#x%s", code, terms);
	if (type->gauge)
		pxa_files_add(files, PXA_EVENTS, name, ".snapshot", "1");
}

const struct attribute_group **pxa_core_sysfs(struct device *dev, const char *pmu_name,
					      enum pxa_core_kind core)
{
	struct pxa_files *files = pxa_files_begin(dev);
	const struct pxa_core_event_type *type;

	if (!files)
		return NULL;

	/* perf takes a PMU with "cpus" for the CPU's own, and one with "cpumask" for uncore. */
	pxa_files_add(files, PXA_TOP, "cpus", "", "0");
	pxa_files_add(files, PXA_CAPS, "pmu_name", "", "%s", pmu_name);
	pxa_files_add_attr(files, PXA_CAPS, &dev_attr_sampling.attr);
	pxa_files_add_format(files, "event", PXA_CORE_EVENT_MASK);
	pxa_files_add_format(files, "exact", PXA_CORE_EXACT);
	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		pxa_files_add_format(files, counter_terms[n], PXA_CORE_PMN(n));
	if (core & PXA_FEROCEON_L2)
		pxa_files_add_format(files, counter_terms[PXA_L2_0], PXA_CORE_L2C);

	pxa_for_each_event_type(type, core) {
		add_core_event(files, type->name, type);
		if (type->arm_alias)
			add_core_event(files, type->arm_alias, type);
	}
	return pxa_files_end(files);
}
