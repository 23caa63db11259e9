// SPDX-License-Identifier: GPL-2.0
/*
 * Builds a PMU's attribute groups, for /sys/bus/event_source/devices, at probe. Which events
 * exist, and their encodings and scales, depend on the chip and on its self-tests.
 */
#include <linux/bitops.h>
#include <linux/device.h>
#include <linux/perf_event.h>
#include <linux/slab.h>

#include "common.h"

/**
 * struct pxa_attrs - attribute groups under construction
 * @dev: the device that owns all the memory
 * @failed: an allocation failed. Callers check only once, in pxa_attrs_groups().
 * @dirs: one group for each directory
 * @counts: the number of attributes in each of @dirs
 * @list: the groups that are not empty, followed by NULL
 */
struct pxa_attrs {
	struct device *dev;
	bool failed;
	struct attribute_group dirs[PXA_NR_DIRS];
	int counts[PXA_NR_DIRS];
	const struct attribute_group *list[PXA_NR_DIRS + 1];
};

struct pxa_attrs *pxa_attrs_create(struct device *dev)
{
	struct pxa_attrs *attrs = devm_kzalloc(dev, sizeof(*attrs), GFP_KERNEL);

	if (!attrs)
		return NULL;
	attrs->dev = dev;
	attrs->dirs[PXA_DIR_FORMAT].name = "format";
	attrs->dirs[PXA_DIR_EVENTS].name = "events";
	attrs->dirs[PXA_DIR_CAPS].name = "caps";
	return attrs;
}

void pxa_attrs_add(struct pxa_attrs *attrs, enum pxa_sysfs_dir dir, struct attribute *attr)
{
	struct attribute_group *group = &attrs->dirs[dir];
	int count = attrs->counts[dir];
	struct attribute **array;

	array = devm_krealloc(attrs->dev, group->attrs, (count + 2) * sizeof(*array), GFP_KERNEL);
	if (!array) {
		attrs->failed = true;
		return;
	}
	array[count] = attr;
	array[count + 1] = NULL;
	group->attrs = array;
	attrs->counts[dir]++;
}

/* Add a read-only file, named @name followed by @suffix, whose contents never change. */
void pxa_attrs_add_string(struct pxa_attrs *attrs, enum pxa_sysfs_dir dir, const char *name,
			  const char *suffix, const char *format, ...)
{
	struct perf_pmu_events_attr *file = devm_kzalloc(attrs->dev, sizeof(*file), GFP_KERNEL);
	va_list args;

	if (!file) {
		attrs->failed = true;
		return;
	}

	sysfs_attr_init(&file->attr.attr);
	file->attr.attr.name = devm_kasprintf(attrs->dev, GFP_KERNEL, "%s%s", name, suffix);
	file->attr.attr.mode = 0444;
	file->attr.show = perf_event_sysfs_show;
	va_start(args, format);
	file->event_str = devm_kvasprintf(attrs->dev, GFP_KERNEL, format, args);
	va_end(args);
	attrs->failed |= !file->attr.attr.name || !file->event_str;
	pxa_attrs_add(attrs, dir, &file->attr.attr);
}

/* Add the file in format/ that describes the bits @mask of perf_event_attr.config. */
void pxa_attrs_add_format(struct pxa_attrs *attrs, const char *name, u64 mask)
{
	int low = __ffs64(mask), high = fls64(mask) - 1;

	if (low == high)
		pxa_attrs_add_string(attrs, PXA_DIR_FORMAT, name, "", "config:%d", low);
	else
		pxa_attrs_add_string(attrs, PXA_DIR_FORMAT, name, "", "config:%d-%d", low, high);
}

/* Return the PMU's attr_groups, valid while the device is bound, or NULL if memory ran out. */
const struct attribute_group **pxa_attrs_groups(struct pxa_attrs *attrs)
{
	for (int i = 0, used = 0; i < PXA_NR_DIRS; i++)
		if (attrs->counts[i])
			attrs->list[used++] = &attrs->dirs[i];
	return attrs->failed ? NULL : attrs->list;
}
