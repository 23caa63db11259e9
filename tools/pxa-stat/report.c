// SPDX-License-Identifier: GPL-2.0
/* Writes one report, in the chosen format. */
#include <unistd.h>

#include "output.h"
#include "report.h"

const char *report_doubt(const struct report *report)
{
	if (report->figures.too_short)
		return "CPU time was too short for the events to take turns";
	if (report->figures.many_tasks)
		return "kernel spent much time copying the events to new tasks";
	return report->figures.starved ? "events did not all get their turns" : NULL;
}

/* The text says so itself. A line in the midst of CSV or JSON would trip up its reader. */
static void hint_at_exact(const struct report *report)
{
	const struct options *options = report->options;

	if (report_doubt(report) && options->format != FORMAT_TEXT && !options->interval_ms &&
	    !options->exact && (options->output || isatty(STDERR_FILENO)))
		warnx("the %s; use --exact", report_doubt(report));
}

void report_write(struct report *report)
{
	static void (*const printers[])(const struct report *) = {
		[FORMAT_TEXT] = print_text, [FORMAT_CSV] = print_csv, [FORMAT_JSON] = print_json,
	};

	if (report->has_failed)
		return;
	if (!report->is_begun)
		output_begin(report->stream);
	diagnose(&report->diagnosis, &report->figures, report->scope->user_only);
	printers[report->options->format](report);
	report->is_begun = true;
	report->has_failed = !output_flush(report->stream);
	hint_at_exact(report);
}
