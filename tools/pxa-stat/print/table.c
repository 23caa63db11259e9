// SPDX-License-Identifier: GPL-2.0
/* The metrics of a text report, and the legend for their marks. */
#include <math.h>

#include "print.h"

/* The marks that the table has used. */
struct legend {
	bool estimate, bound, points, noise, no_spread;
};

bool wants_figures(const struct report *report)
{
	const struct options *options = report->options;

	return options->verbose || options->metrics || options->exact || options->repeats ||
	       options->baseline;
}

static struct number signed_number(double value, int decimals)
{
	struct number number = {};

	if (fabs(value) >= 9999.5)
		snprintf(number.text, sizeof(number.text), "%s9999", value > 0 ? ">+" : "<-");
	else
		snprintf(number.text, sizeof(number.text), "%+.*f", decimals,
			 strtod(with_decimals(value, decimals).text, NULL));
	return number;
}

/* A share changes by points, and anything else by a percentage of the baseline. */
static void put_change(FILE *stream, int metric, struct change change, struct legend *legend)
{
	bool in_points = metric_is_share(metric);
	double value = in_points ? change.difference : change.percent;
	double margin = in_points ? change.margin : change.percent_margin;
	int decimals = margin > 0 ? clamped(decimals_for(margin), 0, 3) : 1;
	char *interval;

	if (isnan(value)) {
		fprintf(stream, " %9s", "n/a");
	} else {
		fprintf(stream, " %*s%s", in_points ? 6 : 8, signed_number(value, decimals).text,
			in_points ? " pt" : "%");
		legend->points |= in_points;
		legend->no_spread |= isnan(change.margin);
	}
	interval = isnan(margin) ? formatted("%s", "") :
		   formatted("%s..%s", signed_number(value - margin, decimals).text,
			     signed_number(value + margin, decimals).text);
	fprintf(stream, " %14s%s", interval, change.is_noise ? " =" : "");
	legend->noise |= change.is_noise;
	free(interval);
}

/* Rounds the baseline to the least margin, or to this run's if both values lie within that. */
static void put_baseline(FILE *stream, int metric, const struct figure *now, double value)
{
	struct figure before = { value, least_margin(metric, value) };

	if (!is_resolved(now->value, now->margin) && value <= now->margin)
		before.margin = now->margin;
	fprintf(stream, " %8s", rounded(metric, before).value.text);
}

/* A row with unusually long numbers gives up some of its padding. */
static void print_fitted(const struct terminal *terminal, char *row)
{
	int length = strlen(row);
	char *gap;

	while (row[length - 1] == ' ')
		row[--length] = '\0';
	for (; length > terminal->width && (gap = strstr(row, "  ")); length--)
		memmove(gap, gap + 1, strlen(gap));
	fprintf(terminal->stream, "%s\n", row);
}

static void print_row(const struct report *report, const struct terminal *terminal, int metric,
		      struct legend *legend)
{
	const struct figure *figure = &report->figures.of[metric];
	bool is_estimate = metric_is_estimate(metric) && !isnan(figure->value);
	struct rounded shown = rounded(metric, *figure);
	struct buffer row;

	fprintf(buffer_open(&row), "%-20s %8s%c%-6s", metrics[metric].name, shown.value.text,
		is_estimate ? '~' : ' ', metrics[metric].unit);
	if (!report->baseline || !report->options->repeats)
		fprintf(row.stream, " %7s", shown.margin.text);
	if (report->options->repeats)
		fprintf(row.stream, " %7s", spread(metric, figure->stddev).text);
	if (report->baseline) {
		put_baseline(row.stream, metric, figure, report->baseline->of[metric].value);
		put_change(row.stream, metric,
			   change_of(report->baseline, &report->figures, metric), legend);
	}
	print_fitted(terminal, buffer_close(&row));
	free(row.text);
	legend->estimate |= is_estimate;
	legend->bound |= shown.value.text[0] == '<';
}

static void explain_mark(const struct terminal *terminal, bool is_used, const char *text)
{
	if (is_used)
		put_paragraph(terminal, 0, text);
}

void print_table(const struct report *report, const struct terminal *terminal)
{
	bool repeated = report->options->repeats, compared = report->baseline;
	struct legend legend = {};

	fputc('\n', report->stream);
	set_style(terminal, HEADING);
	fprintf(report->stream, "%-20s %8s %6s%s%s%s%s", "metric", repeated ? "mean" : "value", "",
		repeated && compared ? "" : "  margin", repeated ? "  stddev" : "",
		compared ? " baseline    change" : "",
		compared && (report->repeats > 1 || report->baseline->is_repeated) ?
		"   95% interval" : "");
	set_style(terminal, PLAIN);
	fputc('\n', report->stream);
	for (uint64_t left = report->scope->metrics; left;)
		print_row(report, terminal, take_bit(&left), &legend);

	explain_mark(terminal, legend.estimate, "~ an estimate: --list says why");
	explain_mark(terminal, legend.bound, "< too small to tell from zero, and under this much");
	explain_mark(terminal, legend.points, "pt percentage points");
	explain_mark(terminal, legend.noise,
		     "= the change may be noise: its interval includes zero");
	explain_mark(terminal, legend.no_spread,
		     "To tell a change from noise, repeat the runs, as with -r 5.");
}
