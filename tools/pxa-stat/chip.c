// SPDX-License-Identifier: GPL-2.0
/* What sysfs and /proc say about this board. */
#include <limits.h>
#include <linux/pxa_pmu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "chip.h"
#include "kernel.h"

#define TEXT_SIZE	256

static bool read_pmu_file(enum pmu pmu, const char *folder, const char *name, char *text)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "/sys/bus/event_source/devices/%s/%s%s", pmu_names[pmu],
		 folder, name);
	return kernel_read_file(path, text, TEXT_SIZE) > 0;
}

/* From terms such as "event=0x9,pmn0,pmn1". A chip may have codes of its own, so we ask. */
static uint64_t parse_config(const char *name, char *terms)
{
	uint64_t config = 0;
	char *term;

	while ((term = strsep(&terms, ",\n")) && *term) {
		if (!strncmp(term, "event=", strlen("event=")))
			config |= strtoull(term + strlen("event="), NULL, 0);
		else if (!strncmp(term, "pmn", 3) && term[3] >= '0' && term[3] < '0' + NR_COUNTERS)
			config |= PXA_CORE_PMN(term[3] - '0');
		else
			errx(EXIT_TROUBLE, "the driver gives %s the unknown term '%s'", name, term);
	}
	return config;
}

void chip_describe(struct chip *chip, uint64_t wanted_events)
{
	char text[TEXT_SIZE];

	for (int pmu = 0; pmu < NR_PMUS; pmu++) {
		chip->has_pmu[pmu] = read_pmu_file(pmu, "", "type", text);
		if (chip->has_pmu[pmu])
			chip->type[pmu] = strtoul(text, NULL, 10);
	}
	while (wanted_events) {
		int event = take_bit(&wanted_events);

		if (!read_pmu_file(events[event].pmu, "events/", events[event].sysfs_name, text))
			continue;
		chip->config[event] = parse_config(events[event].sysfs_name, text);
		chip->events |= BIT_ULL(event);
	}
	if (read_pmu_file(PMU_MC, "events/", "mc_read_bytes.scale", text))
		chip->dram_burst_mib = strtod(text, NULL);
}

/* The PXA168 and the PXA910 have the same core, so only the device tree tells them apart. */
const char *chip_name(void)
{
	static const char *const names[] = { "pxa168", "pxa910", "kirkwood" };
	char list[4 * TEXT_SIZE];
	ssize_t length = kernel_read_file("/proc/device-tree/compatible", list, sizeof(list));

	for (int i = 0; i < ARRAY_SIZE(names) && length > 0; i++)
		if (memmem(list, length, names[i], strlen(names[i])))
			return names[i];
	/* The driver took it for one, under a root that names only the board. */
	return names[0];
}

bool chip_has_dram_counters(void)
{
	return !strcmp(chip_name(), "pxa168");
}

bool chip_samples_from_a_timer(void)
{
	char text[TEXT_SIZE];

	return read_pmu_file(PMU_CORE, "caps/", "sampling", text) && !strcmp(text, "timer\n");
}

bool driver_is_loaded(void)
{
	return kernel_has_file("/sys/bus/platform/drivers/pxa-core-pmu");
}

uint64_t tasks_started(void)
{
	static const char key[] = "\nprocesses ";
	char text[8192], *line;

	if (kernel_read_file("/proc/stat", text, sizeof(text)) < 0)
		return 0;
	line = strstr(text, key);
	return line ? strtoull(line + strlen(key), NULL, 10) : 0;
}

long kernel_setting(const char *name)
{
	char path[PATH_MAX], text[TEXT_SIZE];

	snprintf(path, sizeof(path), "/proc/sys/kernel/%s", name);
	return kernel_read_file(path, text, sizeof(text)) > 0 ? strtol(text, NULL, 10) : 0;
}
