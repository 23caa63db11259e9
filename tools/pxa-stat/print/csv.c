// SPDX-License-Identifier: GPL-2.0
/* The report as comma-separated values. baseline.c reads it back. New columns go at the end. */
#include <math.h>

#include "print.h"

/* Under -I, the header is written before the command can have failed, so it lacks this column. */
static bool marks_failure(const struct report *report)
{
	return report->figures.has_failed && !report->is_begun;
}

static void print_header(const struct report *report)
{
	bool repeated = report->options->repeats;

	fprintf(report->stream, "%sgroup,metric,value,unit,counted%s%s,margin%s%s%s%s\n",
		report->is_interval ? "time," : "", repeated ? ",stddev" : "",
		report->baseline ? ",baseline,change,within_spread" : "",
		repeated ? ",runs" : "", report->baseline ? ",change_low,change_high" : "",
		first_outlier(report->figures.of) >= 0 ? ",outlier" : "",
		marks_failure(report) ? ",failure" : "");
}

static void print_row(const struct report *report, int metric)
{
	const struct figure *figure = &report->figures.of[metric];
	const struct ending *ending = &report->ending;
	FILE *stream = report->stream;
	struct change change = {};

	if (report->is_interval)
		fprintf(stream, "%.3f,", report->time);
	fprintf(stream, "%s%s,%s,%s,%s,%s", metrics[metric].group,
		scope_is_user_only(report->scope, metric) ? USER_ONLY_SUFFIX : "",
		metrics[metric].name, precise(metric, figure->value).text, metrics[metric].unit,
		shortest(figure->counted, 2).text);
	if (report->options->repeats)
		fprintf(stream, ",%s", precise(metric, figure->stddev).text);
	if (report->baseline) {
		change = change_of(report->baseline, &report->figures, metric);
		fprintf(stream, ",%s,%s,%s",
			precise(metric, report->baseline->of[metric].value).text,
			with_decimals(change.percent, 2).text,
			isnan(change.margin) ? "n/a" : change.is_noise ? "yes" : "no");
	}
	fprintf(stream, ",%s", precise(metric, figure->margin).text);
	if (report->options->repeats)
		fprintf(stream, ",%d", figure->runs);
	if (report->baseline)
		fprintf(stream, ",%s,%s",
			with_decimals(change.percent - change.percent_margin, 2).text,
			with_decimals(change.percent + change.percent_margin, 2).text);
	if (first_outlier(report->figures.of) >= 0)
		fprintf(stream, ",%s", with_decimals(figure->outlier ?: NAN, 0).text);
	if (marks_failure(report))
		fprintf(stream, ending->signal ? ",killed by signal %d" : ",exit status %d",
			ending->signal ?: ending->status);
	fputc('\n', stream);
}

void print_csv(const struct report *report)
{
	if (!report->is_begun)
		print_header(report);
	for (uint64_t left = report->scope->metrics; left;)
		print_row(report, take_bit(&left));
}
