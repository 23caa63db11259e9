// SPDX-License-Identifier: GPL-2.0
/* The report for people: the totals, why the program is slow, what to run next, the metrics. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#include "chip.h"
#include "metrics.h"
#include "number.h"
#include "quote.h"
#include "table.h"

#define INDENT		2
/* In seconds. Starting and ending a process takes time that is neither counted nor a wait. */
#define SHORTEST_WAIT	0.01
/* A serial console does not know its size. */
#define USUAL_ROWS	24

static double value_of(const struct report *report, const char *name)
{
	return report->figures.of[metric_named(name)].value;
}

static void print_totals(const struct report *report)
{
	double cycles = value_of(report, "cycles"), instructions = value_of(report, "instructions");
	double ipc = value_of(report, "ipc");
	FILE *stream = report->stream;

	fputc('\n', stream);
	if (report->options->interval_ms)
		fprintf(stream, "at %.3f s\n", report->time);
	fprintf(stream, "%.*f s elapsed", report->figures.seconds < 0.1 ? 4 : 3,
		report->figures.seconds);
	if (!isnan(cycles))
		fprintf(stream, ", %s cycles", with_prefix(cycles).text);
	if (!isnan(instructions))
		fprintf(stream, ", %s instructions", with_prefix(instructions).text);
	if (!isnan(ipc))
		fprintf(stream, ", IPC %.2f", ipc);
	fputc('\n', stream);

	if (report->repeats > 1)
		fprintf(stream, "The figures are the means of %d runs.\n", report->repeats);
	if (report->scope->user_only)
		fputs("The core's figures are estimates for user mode, without the kernel.\n",
		      stream);
}

/* No counter sees a program that sleeps, so say it when that is where the time went. */
static bool print_waiting(const struct report *report)
{
	double busy = report->figures.cpu_seconds / report->figures.seconds;

	if (!(busy < 0.5) || report->figures.seconds < SHORTEST_WAIT)
		return false;
	fprintf(report->stream,
		"\nIt ran for only %.1f%% of that time. For the rest it slept, or waited for I/O or\n"
		"for the CPU. The counts cover only the time in which it ran.\n", 100 * busy);
	return true;
}

static void print_next(const struct report *report, const char *perf_options)
{
	char *command = next_command(report->options, perf_options, INDENT);

	fprintf(report->stream, "%s\n", command);
	free(command);
}

static void print_finding(const struct report *report, const struct finding *finding)
{
	const struct cause *cause = finding->cause;

	fprintf(report->stream, "\n%s: %.1f%% of the cycles, %s (%s)\n%*s%s\n", cause->name,
		finding->share, cause->meaning, finding->is_estimate ? "estimated" : "measured",
		INDENT, "", cause->advice);
	print_next(report, chip_samples_from_a_timer() && !strstr(cause->perf_options, "cycles") ?
			   CYCLE_PROFILE : cause->perf_options);
}

static void print_no_finding(const struct report *report, bool mostly_waits)
{
	if (mostly_waits || report->scope->user_only)
		fprintf(report->stream,
			"\nNothing stands out: %s, it is bound by its own instructions.\n",
			report->scope->user_only ? "in user mode" : "while it runs");
	else
		fprintf(report->stream,
			"\nNothing stands out: the %s is bound by its own instructions.\n",
			report->options->system_wide ? "board's work" : "program");
	print_next(report, CYCLE_PROFILE);
}

static const char *cure_for_doubt(const struct report *report)
{
	const struct options *options = report->options;

	if (report->figures.too_short && report->is_begun && report->is_last)
		return "This is what was left after the last whole interval.";
	if (options->interval_ms)
		return "Lengthen -I, or choose fewer metrics with -M.";
	if (options->exact)
		return "Another program is using the counters.";
	if (!options->command)
		return "Measure for longer, or use --exact with a command such as 'sleep 1'.";
	return "Use --exact, which runs the command once for each set of events.";
}

static void print_diagnosis(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	bool mostly_waits = print_waiting(report);

	if (report->options->pid && isnan(report->figures.cpu_seconds) &&
	    report->scope->metrics & metrics_called("ipc"))
		fputs("\nThe process did not run in that time.\n", report->stream);
	if (report_doubt(report))
		fprintf(report->stream, "\nRough figures: the %s.\n%s\n", report_doubt(report),
			cure_for_doubt(report));

	for (int i = 0; i < diagnosis->nr_findings; i++)
		print_finding(report, &diagnosis->findings[i]);
	if (diagnosis->nr_findings > 1)
		fputs("\nCauses overlap, so their shares need not add up.\n", report->stream);
	if (diagnosis->nr_findings && chip_samples_from_a_timer())
		fputs("\nThis board samples from a timer, so perf can profile only cycles.\n",
		      report->stream);
	if (!diagnosis->nr_findings && diagnosis->is_complete)
		print_no_finding(report, mostly_waits);
}

static bool scrolls_off(FILE *stream, const char *text)
{
	struct winsize size;
	int lines = 0;

	for (; *text; text++)
		lines += *text == '\n';
	return !ioctl(fileno(stream), TIOCGWINSZ, &size) && lines > (size.ws_row ?: USUAL_ROWS);
}

void print_text(const struct report *report)
{
	struct report draft = *report;
	size_t size;
	char *text;

	draft.stream = allocated(open_memstream(&text, &size));
	print_totals(&draft);
	print_diagnosis(&draft);
	fputc('\n', draft.stream);
	print_table(&draft);
	if (report->is_last)
		print_legend(&draft);
	fclose(draft.stream);

	fputs(text, report->stream);
	if (scrolls_off(report->stream, text)) {
		fputs("\nThe top of this report, once more:\n", report->stream);
		print_totals(report);
		print_diagnosis(report);
	}
	free(text);
}
