// SPDX-License-Identifier: GPL-2.0
/* --list: the metrics, with their descriptions and formulas. */
#include <string.h>

#include "print.h"

#define TEXT_COLUMN	24

static void print_entry(FILE *stream, const struct metric *metric)
{
	struct terminal terminal = { stream, COLUMNS };
	int column = fprintf(stream, "  %s", metric->name);
	char *unit = formatted(*metric->unit ? "(%s)" : "%s", metric->unit);

	column = put_words(&terminal, TEXT_COLUMN, column, metric->description);
	put_words(&terminal, TEXT_COLUMN, column, unit);
	fputc('\n', stream);
	put_paragraph(&terminal, TEXT_COLUMN, metric_formula(metric - metrics));
	free(unit);
}

void list_metrics(FILE *stream, uint64_t chosen, bool as_csv)
{
	const char *group = "";

	if (as_csv)
		fputs("group,metric,unit,formula,description\n", stream);
	while (chosen) {
		const struct metric *metric = &metrics[take_bit(&chosen)];

		if (as_csv) {
			fprintf(stream, "%s,%s,%s,\"%s\",%s\n", metric->group, metric->name,
				metric->unit, metric_formula(metric - metrics),
				metric->description);
			continue;
		}
		if (strcmp(group, metric->group))
			fprintf(stream, "%s\n", metric->group);
		group = metric->group;
		print_entry(stream, metric);
	}
}
