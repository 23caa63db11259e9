// SPDX-License-Identifier: GPL-2.0
/* The PMUs and their events, as the driver describes them in sysfs. */
#include <limits.h>
#include <linux/pxa_pmu.h>
#include <math.h>
#include <string.h>

#include "plan.h"

#define TEXT_SIZE	256

static bool read_pmu_file(enum pmu pmu, const char *directory, const char *name, char *text)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), PMUS "%s/%s%s", pmu_names[pmu], directory, name);
	return kernel_read_file(path, text, TEXT_SIZE) > 0;
}

/* Parses sysfs terms such as "event=0x9,pmn0,pmn1". The codes differ from chip to chip. */
static uint64_t parse_config(const char *name, char *terms)
{
	uint64_t config = 0;
	char *term;

	while ((term = strsep(&terms, ",\n")) && *term) {
		if (!strncmp(term, "event=", strlen("event=")))
			config |= strtoull(term + strlen("event="), NULL, 0);
		else if (!strncmp(term, "pmn", 3) && term[3] >= '0' && term[3] < '0' + NR_PMNS)
			config |= PXA_CORE_PMN(term[3] - '0');
		else if (!strcmp(term, "l2c"))
			config |= PXA_CORE_L2C;
		else
			errx(EXIT_TROUBLE, "the driver gives %s the unknown term '%s'", name, term);
	}
	return config;
}

static void describe_software(struct chip *chip)
{
	chip->has_pmu[PMU_SOFTWARE] = true;
	chip->type[PMU_SOFTWARE] = PERF_TYPE_SOFTWARE;
	chip->config[event_named("page-faults")] = PERF_COUNT_SW_PAGE_FAULTS;
	chip->config[event_named("context-switches")] = PERF_COUNT_SW_CONTEXT_SWITCHES;
	chip->events |= events_of_pmu(PMU_SOFTWARE);
}

void chip_describe(struct chip *chip, uint64_t wanted_events)
{
	char text[TEXT_SIZE];

	describe_software(chip);
	for (int pmu = 0; pmu < PMU_SOFTWARE; pmu++) {
		chip->has_pmu[pmu] = read_pmu_file(pmu, "", "type", text);
		if (chip->has_pmu[pmu])
			chip->type[pmu] = strtoul(text, NULL, 10);
	}
	for (wanted_events &= ~chip->events; wanted_events;) {
		int event = take_bit(&wanted_events);

		if (!read_pmu_file(events[event].pmu, "events/", events[event].sysfs_name, text))
			continue;
		chip->config[event] = parse_config(events[event].sysfs_name, text);
		chip->events |= BIT_ULL(event);
	}
	chip->dram_burst_mib = read_pmu_file(PMU_MC, "events/", "mc_read_bytes.scale", text) ?
			       strtod(text, NULL) : NAN;
	chip->samples_from_a_timer = read_pmu_file(PMU_CORE, "caps/", "sampling", text) &&
				     !strcmp(text, "timer\n");
}

struct perf_event_attr chip_attr(const struct chip *chip, int event, bool user_only)
{
	return (struct perf_event_attr){
		.size = sizeof(struct perf_event_attr),
		.type = chip->type[events[event].pmu],
		.config = chip->config[event],
		.exclude_kernel = user_only && events[event].pmu != PMU_MC,
	};
}
