// SPDX-License-Identifier: GPL-2.0
/* The report as comma-separated values. baseline.c reads it back. */
#include "print.h"

static void print_comparison(const struct report *report, int metric)
{
	struct change change = change_of(report, metric);

	fprintf(report->stream, ",%s,%s,%s", precise(metric, change.before).text,
		with_decimals(change.percent, 2).text,
		!change.has_spread ? "n/a" : change.is_within_spread ? "yes" : "no");
}

static void print_row(const struct report *report, int metric)
{
	const struct figure *figure = &report->figures.of[metric];
	FILE *stream = report->stream;

	if (report->options->interval_ms)
		fprintf(stream, "%.3f,", report->time);
	fprintf(stream, "%s%s,%s,%s,%s,%s", metrics[metric].group,
		scope_is_user_only(report->scope, metric) ? USER_ONLY_SUFFIX : "",
		metrics[metric].name, precise(metric, figure->value).text, metrics[metric].unit,
		shortest(figure->counted, 2).text);
	if (report->options->repeats)
		fprintf(stream, ",%s", precise(metric, figure->stddev).text);
	if (report->baseline)
		print_comparison(report, metric);
	fprintf(stream, ",%s\n", precise(metric, figure->margin).text);
}

void print_csv(const struct report *report)
{
	if (!report->is_begun)
		fprintf(report->stream, "%sgroup,metric,value,unit,counted%s%s,margin\n",
			report->options->interval_ms ? "time," : "",
			report->options->repeats ? ",stddev" : "",
			report->baseline ? ",baseline,change,within_spread" : "");
	for (uint64_t left = report->scope->metrics; left;)
		print_row(report, take_bit(&left));
}
