// SPDX-License-Identifier: GPL-2.0
/* The files under /sys/bus/event_source/devices, made from the event table. */
#include <linux/bitops.h>
#include <linux/perf_event.h>
#include <linux/pxa_pmu.h>
#include <linux/slab.h>

#include "../core/events.h"
#include "sysfs.h"

/* One byte in MiB, as twenty decimal places: 2^-20 = 5^20 / 10^20. */
#define MIB_DECIMALS	95367431640625ULL

enum { TOP, FORMAT, EVENTS, NR_FOLDERS };

/* Every file holds a fixed text. A failure is remembered, so callers check once. */
struct files {
	struct device *dev;
	bool failed;
	struct attribute_group folders[NR_FOLDERS];
	int counts[NR_FOLDERS];
	const struct attribute_group *list[NR_FOLDERS + 1];
};

static struct files *begin_files(struct device *dev)
{
	struct files *files = devm_kzalloc(dev, sizeof(*files), GFP_KERNEL);

	if (!files)
		return NULL;
	files->dev = dev;
	files->folders[FORMAT].name = "format";
	files->folders[EVENTS].name = "events";
	for (int i = 0; i < NR_FOLDERS; i++)
		files->list[i] = &files->folders[i];
	return files;
}

static __printf(5, 6) void add_file(struct files *files, int folder, const char *name,
				    const char *suffix, const char *format, ...)
{
	struct attribute_group *group = &files->folders[folder];
	int count = files->counts[folder];
	struct perf_pmu_events_attr *file;
	struct attribute **attrs;
	va_list args;

	file = devm_kzalloc(files->dev, sizeof(*file), GFP_KERNEL);
	attrs = devm_krealloc(files->dev, group->attrs, (count + 2) * sizeof(*attrs), GFP_KERNEL);
	if (!file || !attrs) {
		files->failed = true;
		return;
	}

	sysfs_attr_init(&file->attr.attr);
	file->attr.attr.name = devm_kasprintf(files->dev, GFP_KERNEL, "%s%s", name, suffix);
	file->attr.attr.mode = 0444;
	file->attr.show = perf_event_sysfs_show;
	va_start(args, format);
	file->event_str = devm_kvasprintf(files->dev, GFP_KERNEL, format, args);
	va_end(args);
	files->failed |= !file->attr.attr.name || !file->event_str;

	attrs[count] = &file->attr.attr;
	attrs[count + 1] = NULL;
	group->attrs = attrs;
	files->counts[folder]++;
}

static void add_format(struct files *files, const char *name, u64 mask)
{
	int low = __ffs64(mask), high = fls64(mask) - 1;

	if (low == high)
		add_file(files, FORMAT, name, "", "config:%d", low);
	else
		add_file(files, FORMAT, name, "", "config:%d-%d", low, high);
}

static const char * const counter_terms[PXA_NR_COUNTERS] = { "pmn0", "pmn1", "pmn2", "pmn3" };

/* Written as the event's first row in Marvell's list; the driver knows the others. */
static void add_core_event(struct files *files, const char *name,
			   const struct pxa_core_event_type *type)
{
	char terms[PXA_NR_COUNTERS * sizeof(",pmnN")];
	int length = 0;
	u32 code = 0;

	for (int n = 0; n < PXA_NR_COUNTERS; n++) {
		code = code ?: type->code[n];
		if (code && type->code[n] == code)
			length += scnprintf(terms + length, sizeof(terms) - length, ",%s",
					    counter_terms[n]);
	}
	add_file(files, EVENTS, name, "", "event=%#x%s", code, terms);
	if (type->gauge)
		add_file(files, EVENTS, name, ".snapshot", "1");
}

const struct attribute_group **pxa_core_sysfs(struct device *dev)
{
	struct files *files = begin_files(dev);
	const struct pxa_core_event_type *type;

	if (!files)
		return NULL;

	/* perf takes a PMU with "cpus" for the CPU's own, and one with "cpumask" for uncore. */
	add_file(files, TOP, "cpus", "", "0");
	add_format(files, "event", PXA_CORE_EVENT_MASK);
	add_format(files, "exact", PXA_CORE_EXACT);
	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		add_format(files, counter_terms[n], PXA_CORE_PMN(n));

	for (type = pxa_core_event_types; type->name; type++) {
		add_core_event(files, type->name, type);
		if (type->arm_alias)
			add_core_event(files, type->arm_alias, type);
	}
	return files->failed ? NULL : files->list;
}

static void add_mc_event(struct files *files, const char *name, u8 code)
{
	add_file(files, EVENTS, name, "", "event=%#x", code);
}

/* @burst_bytes is 0 when unknown, and then there are no byte events. */
const struct attribute_group **pxa_mc_sysfs(struct device *dev, unsigned int burst_bytes)
{
	struct files *files = begin_files(dev);
	const struct pxa_mc_event_type *type;

	if (!files)
		return NULL;

	add_file(files, TOP, "cpumask", "", "0");
	add_file(files, TOP, "identifier", "", "pxa168");
	add_format(files, "event", PXA_MC_EVENT_MASK);

	for (type = pxa_mc_event_types; type->name; type++) {
		add_mc_event(files, type->name, type->code);
		if (!type->as_bytes || !burst_bytes)
			continue;
		add_mc_event(files, type->as_bytes, type->code);
		add_file(files, EVENTS, type->as_bytes, ".unit", "MiB");
		add_file(files, EVENTS, type->as_bytes, ".scale", "0.%020llu",
			 burst_bytes * MIB_DECIMALS);
	}
	return files->failed ? NULL : files->list;
}
