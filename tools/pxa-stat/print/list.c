// SPDX-License-Identifier: GPL-2.0
/* --list */
#include <string.h>

#include "print.h"

#define TEXT_COLUMN	24

/* Goes on from TEXT_COLUMN, and breaks at spaces. */
static void print_wrapped(FILE *stream, const char *text)
{
	while (strlen(text) > COLUMNS - TEXT_COLUMN) {
		const char *space = memrchr(text, ' ', COLUMNS - TEXT_COLUMN + 1);

		fprintf(stream, "%.*s\n%*s", (int)(space - text), text, TEXT_COLUMN, "");
		text = space + 1;
	}
	fprintf(stream, "%s\n", text);
}

static void print_entry(FILE *stream, const struct metric *metric)
{
	char meaning[3 * COLUMNS];

	snprintf(meaning, sizeof(meaning), *metric->unit ? "%s (%s)" : "%s%s", metric->description,
		 metric->unit);
	fprintf(stream, "  %-*s", TEXT_COLUMN - 2, metric->name);
	print_wrapped(stream, meaning);
	fprintf(stream, "%*s", TEXT_COLUMN, "");
	print_wrapped(stream, metric_formula(metric - metrics));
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
