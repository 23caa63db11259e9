/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_COMMON_SYSFS_H
#define PXA_COMMON_SYSFS_H

#include <linux/device.h>

enum pxa_folder { PXA_TOP, PXA_FORMAT, PXA_EVENTS, PXA_CAPS, PXA_NR_FOLDERS };

struct pxa_files *pxa_files_begin(struct device *dev);
__printf(5, 6) void pxa_files_add(struct pxa_files *files, enum pxa_folder folder,
				  const char *name, const char *suffix, const char *format, ...);
void pxa_files_add_format(struct pxa_files *files, const char *name, u64 mask);
const struct attribute_group **pxa_files_end(struct pxa_files *files);

#endif
