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

static void print_if_true(FILE *stream, const char *key, bool is_true)
{
	if (is_true)
		fprintf(stream, ", \"%s\": true", key);
}

static void print_comparison(const struct report *report, int metric)
{
	struct change change = change_of(report->baseline, &report->figures, metric);
	const struct figure *before = &report->baseline->of[metric];
	FILE *stream = report->stream;

	print_next_number(stream, "baseline", precise(metric, before->value));
	print_next_number(stream, "change", with_decimals(change.percent, 2));
	fprintf(stream, ", \"within_spread\": %s",
		isnan(change.margin) ? "null" : change.is_noise ? "true" : "false");
	print_next_number(stream, "change_low",
			  with_decimals(change.percent - change.percent_margin, 2));
	print_next_number(stream, "change_high",
			  with_decimals(change.percent + change.percent_margin, 2));
	if (before->outlier)
		fprintf(stream, ", \"baseline_outlier\": %d", before->outlier);
}

static void print_limits(const struct report *report)
{
	static const char *const words[] = {
		[WITHIN_LIMIT] = "pass", [PAST_LIMIT] = "fail", [NOT_MEASURED] = "error",
	};
	const struct options *options = report->options;
	const struct figures *figures = &report->figures;
	FILE *stream = report->stream;

	put_json_field(stream, "verdict", words[worst_verdict(options, report->baseline, figures)]);
	fputs(", \"limits\": [", stream);
	for (int i = 0; i < options->nr_limits; i++) {
		const struct limit *limit = &options->limits[i];
		struct change change = change_of(report->baseline, figures, limit->metric);

		fprintf(stream, "%s{\"metric\": \"%s\", \"limit\": %g", i ? ", " : "",
			metrics[limit->metric].name, limit->percent);
		print_next_number(stream, "change", with_decimals(change.percent, 2));
		put_json_field(stream, "verdict",
			       words[limit_verdict(limit, report->baseline, figures)]);
		fputc('}', stream);
	}
	fputc(']', stream);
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
	if (figure->outlier)
		fprintf(stream, ", \"outlier\": %d", figure->outlier);
	if (report->baseline)
		print_comparison(report, metric);
	fputc('}', stream);
}

/* The caller adds further fields, and the closing brace. */
static void print_site(FILE *stream, const struct site *site, bool with_line)
{
	const struct blame *blame = &site->blame;

	fputs("{\"function\": ", stream);
	put_json(stream, blame->function);
	put_json_field(stream, "file", path_of(blame->location->function));
	if (has_only_an_address(blame))
		fprintf(stream, ", \"address\": \"%#x\"", blame->location->address);
	if (with_line)
		put_json_field(stream, "line", blame->line);
	print_next_number(stream, "share", with_decimals(site->share, 1));
	if (blame->via)
		put_json_field(stream, "via", blame->via);
	if (blame->program)
		put_json_field(stream, "process", blame->program->name);
}

static void print_hotspots(FILE *stream, const char *key, const struct hotspots *hotspots,
			   bool with_lines)
{
	fprintf(stream, ", \"%s\": [", key);
	for (int i = 0; i < hotspots->count; i++) {
		const struct hotspot *hotspot = &hotspots->of[i];

		fputs(i ? ", " : "", stream);
		print_site(stream, &hotspot->site, with_lines);
		fputs(", \"callers\": [", stream);
		for (int caller = 0; caller < hotspot->nr_callers; caller++) {
			fputs(caller ? ", " : "", stream);
			print_site(stream, &hotspot->callers[caller], true);
			fputc('}', stream);
		}
		fputs("]}", stream);
	}
	fputc(']', stream);
}

static void print_processes(FILE *stream, const struct diagnosis *diagnosis)
{
	fputs(", \"processes\": [", stream);
	for (int i = 0; i < diagnosis->nr_programs; i++) {
		fprintf(stream, "%s{\"name\": ", i ? ", " : "");
		put_json(stream, diagnosis->programs[i].name);
		fprintf(stream, ", \"count\": %d", diagnosis->programs[i].count);
		print_next_number(stream, "share", with_decimals(diagnosis->programs[i].share, 1));
		fputc('}', stream);
	}
	fputc(']', stream);
}

static void print_waiting(const struct report *report)
{
	const struct waiting *waiting = &report->diagnosis.waiting;
	bool is_divided = !report->scope->system_wide;
	FILE *stream = report->stream;

	fputs(", \"waiting\": {", stream);
	print_number(stream, "share", with_decimals(waiting->share, 1));
	print_next_number(stream, "for_cpu", with_decimals(is_divided ? waiting->for_cpu : NAN, 1));
	print_next_number(stream, "untraced",
			  with_decimals(is_divided ? waiting->untraced : NAN, 1));
	print_hotspots(stream, "where", &report->diagnosis.waits, true);
	fputc('}', stream);
}

static void print_finding(const struct report *report, const struct finding *finding)
{
	char *command = next_command(report, finding->perf_options, 0);
	FILE *stream = report->stream;

	fprintf(stream, "{\"cause\": \"%s\"", finding->cause->name);
	print_next_number(stream, "share", with_decimals(finding->share, 1));
	print_next_number(stream, "margin", with_decimals(finding->margin, 1));
	if (finding->cause->count)
		print_next_number(stream, "count", with_decimals(finding->count.value, 0));
	print_if_true(stream, "estimated", finding->cause->is_estimate);
	put_json_field(stream, "advice", finding->advice);
	put_json_field(stream, "next", command);
	print_hotspots(stream, "where", &finding->where, true);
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
	if (report->is_interval)
		print_next_number(stream, "time", with_decimals(report->time, 3));
	if (report->options->repeats)
		fprintf(stream, ", \"runs\": %d", report->repeats);
	print_if_true(stream, "user_only", report->scope->user_only);
	print_if_true(stream, "too_short", report->figures.too_short);
	print_if_true(stream, "setuid", report->figures.has_lost_a_task);
	if (report->target->unwatched_children)
		fprintf(stream, ", \"unwatched_children\": %d", report->target->unwatched_children);
	put_json_field(stream, "alignment_mode", alignment_mode());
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
	print_hotspots(stream, "functions", &diagnosis->hottest, false);
	print_processes(stream, diagnosis);
	if (report->scope->has_waits)
		print_waiting(report);
	print_next_number(stream, "unidentified", with_decimals(diagnosis->unidentified, 1));
	print_causes(stream, "unmeasured", diagnosis->unmeasured);
	if (diagnosis->shut_out)
		print_causes(stream, "shut_out", diagnosis->shut_out);
	if (report->options->nr_limits)
		print_limits(report);
	fputs("}\n", stream);
}
