// SPDX-License-Identifier: GPL-2.0
/* pxa_core's files in sysfs, made from the event table. */
#include <linux/pxa_pmu.h>

#include "core.h"

/* The format term of each counter. The two L2 counters share the last one. */
static const char * const counter_terms[] = { "pmn0", "pmn1", "pmn2", "pmn3", "l2c" };

/* This file is not a fixed string, because the interrupt can become unusable at any time. */
static ssize_t sampling_show(struct device *dev, struct device_attribute *attr, char *text)
{
	return sysfs_emit(text, "%s\n", pxa_counters.interrupts ? "interrupt" : "timer");
}
static DEVICE_ATTR_RO(sampling);

/*
 * An event can have different codes on different counters. Its file gives the first code in
 * Marvell's list, and the counters that have that code. decode_raw() finds the other counters.
 */
static void add_core_event(struct pxa_attrs *attrs, const char *name,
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
	pxa_attrs_add_string(attrs, PXA_DIR_EVENTS, name, "", "event=%#x%s", code, terms);
	if (type->snapshot)
		pxa_attrs_add_string(attrs, PXA_DIR_EVENTS, name, ".snapshot", "1");
}

const struct attribute_group **pxa_core_sysfs(struct device *dev, const char *pmu_name,
					      enum pxa_core_kind core)
{
	struct pxa_attrs *attrs = pxa_attrs_create(dev);
	const struct pxa_core_event_type *type;

	if (!attrs)
		return NULL;

	/*
	 * The perf tool treats a PMU with "cpus" as a core PMU, and one with "cpumask" as uncore.
	 */
	pxa_attrs_add_string(attrs, PXA_DIR_TOP, "cpus", "", "0");
	pxa_attrs_add_string(attrs, PXA_DIR_CAPS, "pmu_name", "", "%s", pmu_name);
	pxa_attrs_add(attrs, PXA_DIR_CAPS, &dev_attr_sampling.attr);
	pxa_attrs_add_format(attrs, "event", PXA_CORE_EVENT_MASK);
	pxa_attrs_add_format(attrs, "exact", PXA_CORE_EXACT);
	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		pxa_attrs_add_format(attrs, counter_terms[n], PXA_CORE_PMN(n));
	if (core & PXA_FEROCEON_L2)
		pxa_attrs_add_format(attrs, counter_terms[PXA_L2_0], PXA_CORE_L2C);

	pxa_for_each_event_type(type, core) {
		add_core_event(attrs, type->name, type);
		if (type->arm_alias)
			add_core_event(attrs, type->arm_alias, type);
	}
	return pxa_attrs_groups(attrs);
}
