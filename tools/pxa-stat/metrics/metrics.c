// SPDX-License-Identifier: GPL-2.0
/* The metrics, by name and by group. */
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "metrics.h"

#define METRIC(_group, _name, _unit, _formula, ...)				\
	{ .group = #_group, .name = #_name, .unit = _unit, .formula = _formula,	\
	  .description = __VA_ARGS__ }

const struct metric metrics[] = {
#include "metrics.def"
};

const int nr_metrics = ARRAY_SIZE(metrics);
static_assert(ARRAY_SIZE(metrics) < MASK_BITS, "a mask must hold every metric");

int metric_named(const char *name)
{
	for (int metric = 0; metric < nr_metrics; metric++)
		if (!strcasecmp(metrics[metric].name, name))
			return metric;
	return -1;
}

uint64_t metrics_called(const char *name)
{
	uint64_t found = 0;

	for (int metric = 0; metric < nr_metrics; metric++)
		if (!strcasecmp("all", name) || !strcasecmp(metrics[metric].group, name) ||
		    !strcasecmp(metrics[metric].name, name))
			found |= BIT_ULL(metric);
	return found;
}

/* The totals, and the metrics that the causes need. Their core events fit into three sets. */
uint64_t default_metrics(void)
{
	static const char *const names[] = {
		"ipc", "cycles", "instructions", "elapsed", "waiting", "branch_stall", "tlb_stall",
		"icache_stall", "dcache_read_stall", "dcache_write_stall", "wb_stall", "user_share",
		"kernel_share", "dram_read", "dram_write", "dram_utilisation", "system",
	};
	uint64_t found = 0;

	for (int i = 0; i < ARRAY_SIZE(names); i++)
		found |= metrics_called(names[i]);
	return found;
}

const char *group_names(void)
{
	static char names[COLUMNS];
	int length = 0;

	for (int metric = 0; metric < nr_metrics && length < COLUMNS; metric++)
		if (!metric || strcmp(metrics[metric].group, metrics[metric - 1].group))
			length += snprintf(names + length, COLUMNS - length, " %s",
					   metrics[metric].group);
	return names + 1;
}

static bool has_kirkwood_s_formula(int metric)
{
	return metrics[metric].on_kirkwood && !strcmp(chip_name(), "kirkwood");
}

const char *metric_formula(int metric)
{
	return has_kirkwood_s_formula(metric) ? metrics[metric].on_kirkwood :
						metrics[metric].formula;
}

bool metric_is_estimate(int metric)
{
	return metrics[metric].is_estimate && !has_kirkwood_s_formula(metric);
}

bool metric_is_share(int metric)
{
	return !strcmp(metrics[metric].unit, "%");
}

bool metric_is_count(int metric)
{
	return !strcmp(metrics[metric].unit, "cycles") || !strcmp(metrics[metric].unit, "events");
}

int metric_decimals(int metric)
{
	return metric_is_count(metric) ? 0 : !strcmp(metrics[metric].unit, "s") ? 6 : 4;
}
