// SPDX-License-Identifier: GPL-2.0
/* The report as one JSON object on one line. */
#include <math.h>

#include "print.h"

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

static void print_text_field(FILE *stream, const char *key, const char *text)
{
	fprintf(stream, ", \"%s\": ", key);
	put_json(stream, text);
}

static void print_if_true(FILE *stream, const char *key, bool is_true)
{
	if (is_true)
		fprintf(stream, ", \"%s\": true", key);
}

static void print_comparison(const struct report *report, int metric)
{
	struct change change = change_of(report, metric);

	print_next_number(report->stream, "baseline", precise(metric, change.before));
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
	print_next_number(stream, "margin", precise(metric, figure->margin));
	fprintf(stream, ", \"unit\": \"%s\"", metrics[metric].unit);
	print_next_number(stream, "counted", shortest(figure->counted, 2));
	print_if_true(stream, "estimated", metric_is_estimate(metric));
	if (report->options->repeats)
		print_next_number(stream, "stddev", precise(metric, figure->stddev));
	if (report->baseline)
		print_comparison(report, metric);
	fputc('}', stream);
}

/* It leaves the object open. */
static void print_culprit(FILE *stream, const struct culprit *culprit, bool with_line)
{
	const struct blame *blame = &culprit->blame;

	fputs("{\"function\": ", stream);
	put_json(stream, blame->function);
	print_text_field(stream, "file", path_of(blame->location->function));
	if (has_only_an_address(blame))
		fprintf(stream, ", \"address\": \"%#x\"", blame->location->address);
	if (with_line)
		print_text_field(stream, "line", blame->line);
	print_next_number(stream, "share", with_decimals(culprit->share, 1));
	if (blame->via)
		print_text_field(stream, "via", blame->via);
}

static void print_call_sites(FILE *stream, const char *key, const struct culprits *culprits)
{
	fprintf(stream, ", \"%s\": [", key);
	for (int i = 0; i < culprits->count; i++) {
		fputs(i ? ", " : "", stream);
		print_culprit(stream, &culprits->of[i], true);
		fputc('}', stream);
	}
	fputc(']', stream);
}

static void print_functions(FILE *stream, const struct diagnosis *diagnosis)
{
	fputs(", \"functions\": [", stream);
	for (int i = 0; i < diagnosis->hottest.count; i++) {
		fputs(i ? ", " : "", stream);
		print_culprit(stream, &diagnosis->hottest.of[i], false);
		print_call_sites(stream, "callers", &diagnosis->callers[i]);
		fputc('}', stream);
	}
	fputc(']', stream);
}

static void print_finding(const struct report *report, const struct finding *finding)
{
	char *command = next_command(report, finding->perf_options);
	FILE *stream = report->stream;

	fprintf(stream, "{\"cause\": \"%s\"", finding->cause->name);
	print_next_number(stream, "share", with_decimals(finding->share, 1));
	print_next_number(stream, "margin", with_decimals(finding->margin, 1));
	if (finding->cause->count)
		print_next_number(stream, "count", with_decimals(finding->count, 0));
	print_if_true(stream, "estimated", finding->cause->is_estimate);
	print_text_field(stream, "advice", finding->advice);
	print_text_field(stream, "next", command);
	print_call_sites(stream, "where", &finding->where);
	fputc('}', stream);
	free(command);
}

static void print_causes(FILE *stream, const char *key, uint64_t some_causes)
{
	fprintf(stream, ", \"%s\": [", key);
	while (some_causes) {
		put_json(stream, causes[take_bit(&some_causes)].name);
		fputs(some_causes ? ", " : "", stream);
	}
	fputc(']', stream);
}

static void print_run(const struct report *report)
{
	const struct ending *ending = &report->ending;
	bool has_exited = report->options->command && report->is_last && !ending->signal;
	FILE *stream = report->stream;

	print_next_number(stream, "seconds", with_decimals(report->figures.seconds, 6));
	print_next_number(stream, "exit_status",
			  with_decimals(has_exited ? ending->status : NAN, 0));
	print_next_number(stream, "signal", with_decimals(ending->signal ?: NAN, 0));
	if (report->options->interval_ms)
		print_next_number(stream, "time", with_decimals(report->time, 3));
	if (report->options->repeats)
		fprintf(stream, ", \"runs\": %d", report->repeats);
	print_if_true(stream, "user_only", report->scope->user_only);
	print_if_true(stream, "too_short", report->figures.too_short);
	print_if_true(stream, "setuid", report->figures.has_lost_a_task);
	print_text_field(stream, "alignment_mode", alignment_mode());
	if (report->figures.lost_records)
		fprintf(stream, ", \"lost_samples\": %.0f", report->figures.lost_records);
}

void print_json(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	FILE *stream = report->stream;

	fprintf(stream, "{\"format\": %d, \"chip\": \"%s\"", FORMAT_VERSION, chip_name());
	print_run(report);
	fputs(", \"metrics\": {", stream);
	for (uint64_t left = report->scope->metrics; left;) {
		print_metric(report, take_bit(&left));
		fputs(left ? ", " : "", stream);
	}
	fputs("}, \"causes\": [", stream);
	for (int i = 0; i < diagnosis->nr_findings; i++) {
		fputs(i ? ", " : "", stream);
		print_finding(report, &diagnosis->findings[i]);
	}
	fputc(']', stream);
	print_functions(stream, diagnosis);
	print_next_number(stream, "unidentified", with_decimals(diagnosis->unidentified, 1));
	print_causes(stream, "unmeasured", diagnosis->unmeasured);
	if (diagnosis->shut_out)
		print_causes(stream, "shut_out", diagnosis->shut_out);
	fputs("}\n", stream);
}
