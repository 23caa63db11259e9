// SPDX-License-Identifier: GPL-2.0
/* Writes one report, in each of the formats that were asked for. */
#include <unistd.h>

#include "print.h"

void report_open(struct report *report)
{
	const struct options *options = report->options;

	output_open(&report->output, options, "-o", options->output, STDERR_FILENO);
	output_open(&report->html, options, "--html", options->html, -1);
	output_open(&report->folded, options, "--folded", options->folded, -1);
}

bool report_close(struct report *report)
{
	return !report->has_failed && output_close(&report->output) &&
	       output_close(&report->html) && output_close(&report->folded);
}

static void warn_of(struct notes notes)
{
	for (int i = 0; i < notes.count; i++)
		warnx("%s", notes.of[i].sentence);
	notes_free(&notes);
}

/*
 * CSV has no room for these warnings, so they go to stderr, unless that would put them among the
 * rows for a program to read.
 */
static void warn_beside_csv(const struct report *report)
{
	const struct options *options = report->options;

	if (!report->is_last || !(options->output || isatty(STDERR_FILENO)))
		return;
	if (failure_of(report))
		warnx("%s", failure_of(report));
	if (has_wrong_data(report))
		warnx("results may be wrong: the kernel did not repair unaligned accesses");
	if (report->figures.has_lost_a_task)
		warnx("the figures lack a setuid program, which only -a can measure");
	if (report->figures.shut_out)
		warnx("some figures are n/a, because another program holds their counters");
	if (report->figures.too_short && !options->interval_ms && !options->exact)
		warnx("the CPU time was too short for some figures; use --exact");
}

/* If the report goes to a file or is CSV, repeat its doubts and failed limits in the job's log. */
static void warn_beside_report(const struct report *report)
{
	const struct options *options = report->options;

	if (options->format == FORMAT_CSV)
		warn_beside_csv(report);
	if (options->format != FORMAT_CSV && !options->output)
		return;
	warn_of(doubts_of(report));
	warn_of(verdicts_of(report, PAST_LIMIT));
}

static bool write_with(struct report *report, struct output *output,
		       void (*print)(const struct report *))
{
	struct buffer buffer;
	bool is_written;

	if (output->fd < 0)
		return true;
	report->stream = buffer_open(&buffer);
	print(report);
	is_written = output_write(output, buffer_close(&buffer));
	free(buffer.text);
	report->has_failed |= !is_written;
	return is_written;
}

static void write_main_report(struct report *report)
{
	static void (*const printers[])(const struct report *) = {
		[FORMAT_TEXT] = print_text, [FORMAT_CSV] = print_csv, [FORMAT_JSON] = print_json,
	};
	enum format format = report->options->format;

	if (write_with(report, &report->output,
		       report->is_interval && format == FORMAT_TEXT ? print_interval :
								      printers[format]))
		warn_beside_report(report);
	report->is_begun = true;
}

void report_write(struct report *report)
{
	const struct options *options = report->options;
	bool has_stacks = !report->is_interval && report->scope->has_stacks;

	if (report->has_failed)
		return;
	report->figures.has_failed = failure_of(report);
	if (options->format != FORMAT_CSV || has_stacks)
		diagnose(&report->diagnosis, report->scope, &report->figures, report->profile);
	/* Under -I, CSV and JSON have only the intervals. */
	if (report->is_interval || !options->interval_ms || options->format == FORMAT_TEXT)
		write_main_report(report);
	if (!has_stacks)
		return;
	report->tree = call_tree_of(report);
	write_with(report, &report->html, print_html);
	write_with(report, &report->folded, print_folded);
	call_tree_free(&report->tree);
}
