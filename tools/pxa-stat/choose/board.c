// SPDX-License-Identifier: GPL-2.0
/* What /proc and /sys say about the board as a whole. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "choose.h"

#define TEXT_SIZE	1024

/* The PXA168 and the PXA910 have the same core, so only the device tree tells them apart. */
const char *chip_name(void)
{
	static const char *const names[] = { "pxa168", "pxa910", "kirkwood" };
	static char list[TEXT_SIZE];
	static ssize_t length;

	if (!length)
		length = kernel_read_file("/proc/device-tree/compatible", list, sizeof(list));
	for (int i = 0; i < ARRAY_SIZE(names) && length > 0; i++)
		if (memmem(list, length, names[i], strlen(names[i])))
			return names[i];
	/* The driver took it for one, under a root that names only the board. */
	return names[0];
}

bool driver_is_loaded(void)
{
	return kernel_has_file("/sys/bus/platform/drivers/pxa-core-pmu");
}

long kernel_setting(const char *name)
{
	char path[PATH_MAX], text[TEXT_SIZE];

	snprintf(path, sizeof(path), "/proc/sys/kernel/%s", name);
	return kernel_read_file(path, text, sizeof(text)) > 0 ? strtol(text, NULL, 10) : 0;
}

static double number_after(const char *key, const char *path)
{
	char text[TEXT_SIZE];
	const char *at = kernel_read_file(path, text, sizeof(text)) > 0 ? strstr(text, key) : NULL;

	return at ? strtod(at + strlen(key), NULL) : NAN;
}

double available_bytes(void)
{
	return 1024 * number_after("MemAvailable:", "/proc/meminfo");
}

/* 32-bit Arm never raises perf's event alignment-faults, and keeps no count for each task. */
double alignment_traps(void)
{
	return number_after("User:", "/proc/cpu/alignment");
}
