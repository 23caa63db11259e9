// SPDX-License-Identifier: GPL-2.0
/* The report as one JSON object on one line. */
#include <stdlib.h>
#include <string.h>

#include "change.h"
#include "metrics.h"
#include "number.h"
#include "quote.h"
#include "report.h"

#define FORMAT_VERSION	1

static void print_number(FILE *stream, const char *key, struct number number)
{
	fprintf(stream, "\"%s\": %s", key, strcmp(number.text, "n/a") ? number.text : "null");
}

static void print_next_number(FILE *stream, const char *key, struct number number)
{
	fputs(", ", stream);
	print_number(stream, key, number);
}

static void print_if_true(FILE *stream, const char *key, bool is_true)
{
	if (is_true)
		fprintf(stream, ", \"%s\": true", key);
}

static void print_comparison(const struct report *report, int metric)
{
	const struct figure *before = &report->baseline->of[metric];
	struct change change = change_of(metric, &report->figures.of[metric], before);

	print_next_number(report->stream, "baseline", precise(metric, before->value));
	print_next_number(report->stream, "change", with_decimals(change.percent, 2));
	fprintf(report->stream, ", \"within_spread\": %s",
		!change.has_spread ? "null" : change.is_within_spread ? "true" : "false");
}

static void print_metric(const struct report *report, int metric)
{
	const struct figure *figure = &report->figures.of[metric];
	FILE *stream = report->stream;

	fprintf(stream, "\"%s\": {", metrics[metric].name);
	print_number(stream, "value", precise(metric, figure->value));
	fprintf(stream, ", \"unit\": \"%s\"", metrics[metric].unit);
	print_next_number(stream, "counted", shortest(figure->counted, 2));
	print_if_true(stream, "estimated", metrics[metric].estimate);
	if (report->options->repeats)
		print_next_number(stream, "stddev", precise(metric, figure->stddev));
	if (report->baseline)
		print_comparison(report, metric);
	fputc('}', stream);
}

static void print_finding(const struct report *report, const struct finding *finding)
{
	char *command = next_command(report->options, finding->cause->perf_options, 0);
	FILE *stream = report->stream;

	fprintf(stream, "{\"cause\": \"%s\"", finding->cause->name);
	print_next_number(stream, "share", with_decimals(finding->share, 1));
	print_if_true(stream, "estimated", finding->is_estimate);
	fputs(", \"next\": \"", stream);
	for (const char *at = command; *at; at++) {
		if (strchr("\"\\\n", *at))
			fputc('\\', stream);
		fputc(*at == '\n' ? 'n' : *at, stream);
	}
	fputs("\"}", stream);
	free(command);
}

void print_json(const struct report *report)
{
	FILE *stream = report->stream;

	fprintf(stream, "{\"format\": %d, \"chip\": \"%s\"", FORMAT_VERSION, chip_name());
	print_next_number(stream, "seconds", with_decimals(report->figures.seconds, 6));
	if (report->options->interval_ms)
		print_next_number(stream, "time", with_decimals(report->time, 3));
	if (report->options->repeats)
		fprintf(stream, ", \"runs\": %d", report->repeats);
	print_if_true(stream, "user_only", report->scope->user_only);
	print_if_true(stream, "too_short", report->figures.too_short);
	print_if_true(stream, "many_tasks", report->figures.many_tasks);

	fputs(", \"metrics\": {", stream);
	for (uint64_t left = report->scope->metrics; left;) {
		print_metric(report, take_bit(&left));
		fputs(left ? ", " : "", stream);
	}
	fputs("}, \"causes\": [", stream);
	for (int i = 0; i < report->diagnosis.nr_findings; i++) {
		fputs(i ? ", " : "", stream);
		print_finding(report, &report->diagnosis.findings[i]);
	}
	fputs("]}\n", stream);
}
