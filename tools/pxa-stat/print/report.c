// SPDX-License-Identifier: GPL-2.0
/* Writes one report, in the chosen format. */
#include <unistd.h>

#include "print.h"

/* Text and JSON say these things themselves. A line amid the rows would trip up their reader. */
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

void report_write(struct report *report)
{
	static void (*const printers[])(const struct report *) = {
		[FORMAT_TEXT] = print_text, [FORMAT_CSV] = print_csv, [FORMAT_JSON] = print_json,
	};
	struct draft draft;

	if (report->has_failed)
		return;
	if (report->options->format != FORMAT_CSV)
		diagnose(&report->diagnosis, report->scope, &report->figures, report->profile);
	report->stream = draft_open(&draft);
	printers[report->options->format](report);
	report->has_failed = !output_write(report->fd, draft_close(&draft));
	report->is_begun = true;
	free(draft.text);
	if (report->options->format == FORMAT_CSV && !report->has_failed)
		warn_beside_csv(report);
}
