// SPDX-License-Identifier: GPL-2.0
/* Making a PMU's files under /sys/bus/event_source/devices. */
#include <linux/bitops.h>
#include <linux/device.h>
#include <linux/perf_event.h>
#include <linux/slab.h>

#include "common.h"

/* A failure is remembered, so callers check once. */
struct pxa_files {
	struct device *dev;
	bool failed;
	struct attribute_group folders[PXA_NR_FOLDERS];
	int counts[PXA_NR_FOLDERS];
	const struct attribute_group *list[PXA_NR_FOLDERS + 1];
};

struct pxa_files *pxa_files_begin(struct device *dev)
{
	struct pxa_files *files = devm_kzalloc(dev, sizeof(*files), GFP_KERNEL);

	if (!files)
		return NULL;
	files->dev = dev;
	files->folders[PXA_FORMAT].name = "format";
	files->folders[PXA_EVENTS].name = "events";
	files->folders[PXA_CAPS].name = "caps";
	return files;
}

void pxa_files_add_attr(struct pxa_files *files, enum pxa_folder folder, struct attribute *attr)
{
	struct attribute_group *group = &files->folders[folder];
	int count = files->counts[folder];
	struct attribute **attrs;

	attrs = devm_krealloc(files->dev, group->attrs, (count + 2) * sizeof(*attrs), GFP_KERNEL);
	if (!attrs) {
		files->failed = true;
		return;
	}
	attrs[count] = attr;
	attrs[count + 1] = NULL;
	group->attrs = attrs;
	files->counts[folder]++;
}

/* A file that holds a fixed text. */
void pxa_files_add(struct pxa_files *files, enum pxa_folder folder, const char *name,
		   const char *suffix, const char *format, ...)
{
	struct perf_pmu_events_attr *file = devm_kzalloc(files->dev, sizeof(*file), GFP_KERNEL);
	va_list args;

	if (!file) {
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
	pxa_files_add_attr(files, folder, &file->attr.attr);
}

void pxa_files_add_format(struct pxa_files *files, const char *name, u64 mask)
{
	int low = __ffs64(mask), high = fls64(mask) - 1;

	if (low == high)
		pxa_files_add(files, PXA_FORMAT, name, "", "config:%d", low);
	else
		pxa_files_add(files, PXA_FORMAT, name, "", "config:%d-%d", low, high);
}

/* A PMU's attr_groups, which last as long as the device is bound, or NULL. */
const struct attribute_group **pxa_files_end(struct pxa_files *files)
{
	for (int i = 0, used = 0; i < PXA_NR_FOLDERS; i++)
		if (files->counts[i])
			files->list[used++] = &files->folders[i];
	return files->failed ? NULL : files->list;
}
