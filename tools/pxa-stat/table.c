// SPDX-License-Identifier: GPL-2.0
/* The metrics of a text report, and the legend for their marks. */
#include <math.h>
#include <string.h>

#include "change.h"
#include "metrics.h"
#include "number.h"
#include "table.h"

#define LEFT_COLUMN	43
#define BAR_CELLS	10

/* Under -I the legend comes once, after the last table. */
static struct {
	bool multiplexed, no_turn, too_few_samples, no_spread, within_spread;
	uint64_t estimates;
} shown;

static char mark_of(const struct report *report, int metric)
{
	const struct figure *figure = &report->figures.of[metric];

	if (isnan(figure->value)) {
		shown.no_turn |= !figure->counted;
		shown.too_few_samples |= report->figures.too_few_samples;
		return ' ';
	}
	if (metrics[metric].estimate) {
		shown.estimates |= BIT_ULL(metric);
		return '~';
	}
	shown.multiplexed |= figure->counted < 100;
	return figure->counted < 100 ? '*' : ' ';
}

/* The name, and the value against the right edge of @width columns. */
static int put_figure(char *line, const struct report *report, int metric, int width)
{
	const char *name = metrics[metric].name;

	return sprintf(line, "%s %*s", name, width - 1 - (int)strlen(name),
		       readable(metric, report->figures.of[metric].value).text);
}

static int put_amount(char *line, const struct report *report, int metric, int width)
{
	int length = put_figure(line, report, metric, width);

	return length + sprintf(line + length, "%c %-6s", mark_of(report, metric),
				metrics[metric].unit);
}

static void put_share(char *line, const struct report *report, int metric)
{
	double percent = report->figures.of[metric].value;
	char mark = mark_of(report, metric);

	line += put_figure(line, report, metric, 24);
	if (isnan(percent))
		return;
	line += sprintf(line, "%%%c ", mark);
	for (int cell = 0; cell < BAR_CELLS; cell++)
		*line++ = percent >= (cell + 0.5) * 100 / BAR_CELLS ? '#' : '.';
	*line = '\0';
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
		int length = amounts ? put_amount(line, report, take_bit(&amounts), 32) : 0;

		length += sprintf(line + length, "%*s", length < indent ? indent - length : 0, "");
		if (shares)
			put_share(line + length, report, take_bit(&shares));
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
	const struct figure *before = &report->baseline->of[metric];
	struct change change = change_of(metric, &report->figures.of[metric], before);
	char percent[16] = "n/a";

	if (fabs(change.percent) >= 9999.95)
		snprintf(percent, sizeof(percent), "%s9999%%", change.percent > 0 ? ">+" : "<-");
	else if (!isnan(change.percent))
		snprintf(percent, sizeof(percent), "%+.1f%%", change.percent);
	sprintf(line, " %13s %8s %c", squeezed(metric, before->value, 13).text, percent,
		change.is_within_spread ? '=' : ' ');
	shown.within_spread |= change.is_within_spread;
	shown.no_spread |= !change.has_spread && !isnan(change.percent);
}

static void print_one_column(const struct report *report)
{
	bool repeated = report->options->repeats;

	fprintf(report->stream, "%-20s%14s%8s%s%s\n", "metric", repeated ? "mean" : "value", "",
		repeated ? "      stddev" : "", report->baseline ? "      baseline   change" : "");
	for (uint64_t left = report->scope->metrics; left;) {
		int metric = take_bit(&left);
		char line[4 * COLUMNS];
		int length = put_amount(line, report, metric, 34);

		if (repeated)
			length += sprintf(line + length, " %11s",
					  squeezed(metric, report->figures.of[metric].stddev,
						   11).text);
		if (report->baseline)
			put_comparison(line + length, report, metric);
		print_line(report, line);
	}
}

void print_table(const struct report *report)
{
	if (report->options->repeats || report->baseline)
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
	const char *previous = NULL;

	note(report, shown.multiplexed, "* multiplexed: an estimate from part of the time");
	note(report, shown.multiplexed && !report->options->interval_ms,
	     "  It can be far off if the program has brief phases; --exact avoids that.");
	for (uint64_t left = shown.estimates; left;) {
		const char *why = metrics[take_bit(&left)].estimate;

		if (why != previous)
			fprintf(report->stream, "~ %s\n", why);
		previous = why;
	}
	note(report, shown.within_spread, "= the change lies within the spread of the runs");
	note(report, shown.no_spread,
	     "To tell a change from noise, repeat the runs, as with -r 5.");
	note(report, shown.no_turn, "n/a: some events had no turn on a counter");
	note(report, shown.too_few_samples,
	     "n/a: too little CPU time to sample the user and kernel shares");
}
