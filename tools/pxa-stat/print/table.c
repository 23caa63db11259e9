// SPDX-License-Identifier: GPL-2.0
/* The metrics of a text report, and the legend for their marks. */
#include <math.h>
#include <string.h>

#include "print.h"

#define LEFT_COLUMN	45

/* Under -I the legend comes once, after the last table. */
static struct {
	bool estimate, no_spread, within_spread;
} shown;

/* The name, and the value against the right edge of @width columns. */
static int put_figure(char *line, const struct report *report, int metric, int width)
{
	const char *name = metrics[metric].name;
	double value = report->figures.of[metric].value;
	bool is_estimate = metric_is_estimate(metric) && !isnan(value);

	shown.estimate |= is_estimate;
	return sprintf(line, "%s %*s%c%-6s", name, width - 1 - (int)strlen(name),
		       readable(metric, value).text, is_estimate ? '~' : ' ', metrics[metric].unit);
}

/* That of a share is in points, that of a small count is one too, and any other in percent. */
static int put_margin(char *line, const struct report *report, int metric)
{
	const struct figure *figure = &report->figures.of[metric];
	double percent = 100 * figure->margin / figure->value;

	if (metric_is_share(metric) && !isnan(figure->margin))
		return sprintf(line, "+-%.1f", figure->margin);
	if (metric_is_count(metric) && figure->margin < 99.5)
		return sprintf(line, " +-%.0f", figure->margin);
	if (!isfinite(percent))
		return 0;
	return sprintf(line, percent < 999.5 ? " +-%.0f%%" : " rough", percent);
}

static void print_line(const struct report *report, const char *line)
{
	int length = strlen(line);

	while (length && line[length - 1] == ' ')
		length--;
	fprintf(report->stream, "%.*s\n", length, line);
}

/* Amounts on the left and shares on the right, to save lines. */
static void print_two_columns(const struct report *report)
{
	uint64_t amounts = 0, shares = 0;
	int indent;

	for (uint64_t left = report->scope->metrics; left;) {
		int metric = take_bit(&left);

		*(metric_is_share(metric) ? &shares : &amounts) |= BIT_ULL(metric);
	}
	indent = amounts ? LEFT_COLUMN : 0;

	while (amounts || shares) {
		char line[4 * COLUMNS];
		int length = 0, metric;

		if (amounts) {
			metric = take_bit(&amounts);
			length = put_figure(line, report, metric, 30);
			length += put_margin(line + length, report, metric);
		}
		length += sprintf(line + length, "%*s", length < indent ? indent - length : 0, "");
		if (shares) {
			metric = take_bit(&shares);
			length += put_figure(line + length, report, metric, 24) - strlen("    ");
			put_margin(line + length, report, metric);
		}
		print_line(report, line);
	}
}

/* In at most @width columns. */
static struct number squeezed(int metric, double value, size_t width)
{
	struct number number = readable(metric, value);

	if (strlen(number.text) > width)
		snprintf(number.text, sizeof(number.text), "%.3e", value);
	return number;
}

static void put_comparison(char *line, const struct report *report, int metric)
{
	struct change change = change_of(report, metric);
	char percent[16] = "n/a";

	if (fabs(change.percent) >= 9999.95)
		snprintf(percent, sizeof(percent), "%s9999%%", change.percent > 0 ? ">+" : "<-");
	else if (!isnan(change.percent))
		snprintf(percent, sizeof(percent), "%+.1f%%", change.percent);
	sprintf(line, " %13s %8s %c", squeezed(metric, change.before, 13).text, percent,
		change.is_within_spread ? '=' : ' ');
	shown.within_spread |= change.is_within_spread;
	shown.no_spread |= !change.has_spread && !isnan(change.percent);
}

static void print_one_column(const struct report *report)
{
	bool repeated = report->options->repeats;

	fprintf(report->stream, "%-20s%15s%19s%s\n", "metric", repeated ? "mean" : "value",
		repeated ? "stddev" : "margin", report->baseline ? "      baseline   change" : "");
	for (uint64_t left = report->scope->metrics; left;) {
		int metric = take_bit(&left);
		char line[4 * COLUMNS];
		const struct figure *figure = &report->figures.of[metric];
		int length = put_figure(line, report, metric, 35);

		length += sprintf(line + length, " %11s",
				  squeezed(metric, repeated ? figure->stddev : figure->margin,
					   11).text);
		if (report->baseline)
			put_comparison(line + length, report, metric);
		print_line(report, line);
	}
}

static bool has_one_column(const struct report *report)
{
	return report->options->repeats || report->baseline;
}

void print_table(const struct report *report)
{
	if (has_one_column(report))
		print_one_column(report);
	else
		print_two_columns(report);
}

static void note(const struct report *report, bool is_needed, const char *text)
{
	if (is_needed)
		fprintf(report->stream, "%s\n", text);
}

void print_legend(const struct report *report)
{
	if (has_one_column(report))
		note(report, shown.estimate, "~ an estimate: --list says why");
	else
		fprintf(report->stream, "+- the margin of error%s\n",
			shown.estimate ? "    ~ an estimate: --list says why" : "");
	note(report, shown.within_spread, "= the change lies within the spread of the runs");
	note(report, shown.no_spread,
	     "To tell a change from noise, repeat the runs, as with -r 5.");
}
