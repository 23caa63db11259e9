// SPDX-License-Identifier: GPL-2.0
/* Prints the driver's events and pxa-stat's metrics as JSON, for tables.py. */
#include <linux/pxa_pmu.h>
#include <stdbool.h>
#include <stdio.h>

#define BIT(n)	(1 << (n))

enum {
	PXA_MOHAWK = BIT(0), PXA_FEROCEON = BIT(1), PXA_OLDER_FEROCEON = BIT(2),
	PXA_FEROCEON_L2 = BIT(3),
};

struct event {
	const char *name, *description, *arm_alias, *as_bytes;
	unsigned int codes[4], only, disputed;
	bool snapshot, high_rate;
};

struct metric {
	const char *group, *name, *unit, *formula, *description, *on_kirkwood;
	bool is_estimate;
};

#define CORE(_name, pmn0, pmn1, pmn2, pmn3, ...) \
	{ .name = #_name, .codes = { pmn0, pmn1, pmn2, pmn3 }, .description = __VA_ARGS__ }
#define L2C(_name, code, _description) \
	{ .name = #_name, .codes = { code }, .description = _description, .only = PXA_FEROCEON_L2 }
#define MC(_name, code, ...) \
	{ .name = #_name, .codes = { code }, .description = __VA_ARGS__ }
#define METRIC(_group, _name, ...) \
	{ #_group, #_name, __VA_ARGS__ }

static const struct event core[] = {
#include "core/events.def"
	{}
};

static const struct event mc[] = {
#include "mc/events.def"
	{}
};

static const struct metric metrics[] = {
#include "metrics/metrics.def"
	{}
};

static void print_events(const char *key, const struct event *event, unsigned int kind)
{
	const char *comma = "";

	printf("\"%s\": [", key);
	for (; event->name; event++) {
		if (!((event->only ?: ~PXA_FEROCEON_L2) & kind))
			continue;
		printf("%s[\"%s\", \"%s\", [%u, %u, %u, %u], %u, \"%s\", \"%s\"]", comma,
		       event->name, event->description, event->codes[0], event->codes[1],
		       event->codes[2], event->codes[3], event->disputed, event->arm_alias ?: "",
		       event->as_bytes ?: "");
		comma = ", ";
	}
	printf("], ");
}

int main(void)
{
	printf("{\"pmn_shift\": %d, \"l2_flag\": %llu, ", PXA_CORE_PMN_SHIFT, PXA_CORE_L2C);
	print_events("mohawk", core, PXA_MOHAWK);
	print_events("feroceon", core, PXA_FEROCEON);
	print_events("l2", core, PXA_FEROCEON_L2);
	print_events("mc", mc, PXA_MOHAWK);
	printf("\"metrics\": [");
	for (const struct metric *metric = metrics; metric->name; metric++)
		printf("%s[\"%s\", \"%s\", \"%s\", \"%s\", \"%s\", \"%s\"]",
		       metric == metrics ? "" : ", ", metric->group, metric->name, metric->unit,
		       metric->formula, metric->description, metric->on_kirkwood ?: "");
	return puts("]}") < 0;
}
