// SPDX-License-Identifier: GPL-2.0
/* The report for people: the totals, what to bear in mind, the findings, and the metrics. */
#include <math.h>
#include <sys/ioctl.h>

#include "print.h"

/* In seconds. Starting and ending a process takes time that is neither counted nor a wait. */
#define SHORTEST_WAIT	0.01
/* A serial console does not know its size. */
#define USUAL_ROWS	24
/* What is left of those above the default table. */
#define LEAST_TOP_ROWS	13
#define MOST_BLAME_LINES	3

static void print_wrong_data(const struct report *report)
{
	fprintf(report->stream,
		"Results may be wrong: %s or more unaligned accesses were not repaired.\n"
		"That count is the whole board's. To repair them, and to log each one's program\n"
		"and address for dmesg, run as root: echo 3 >/proc/cpu/alignment\n",
		with_prefix(report->figures.alignment_traps).text);
}

static void print_totals(const struct report *report)
{
	double cycles = figure_named(&report->figures, "cycles")->value;
	double instructions = figure_named(&report->figures, "instructions")->value;
	double ipc = figure_named(&report->figures, "ipc")->value;
	FILE *stream = report->stream;

	if (report->options->interval_ms)
		fprintf(stream, "%sat %.3f s\n", report->is_begun ? "\n" : "", report->time);
	if (has_wrong_data(report))
		print_wrong_data(report);
	if (failure_of(report))
		fprintf(stream, "%s\n%s", failure_of(report),
			report->baseline ? "So this run is not compared with the baseline.\n" : "");
	fprintf(stream, "%.*f s elapsed", report->figures.seconds < 0.1 ? 4 : 3,
		report->figures.seconds);
	if (!isnan(cycles))
		fprintf(stream, ", %s cycles", with_prefix(cycles).text);
	if (!isnan(instructions))
		fprintf(stream, ", %s instructions", with_prefix(instructions).text);
	if (!isnan(ipc))
		fprintf(stream, ", IPC %.2f", ipc);
	fputc('\n', stream);
}

static const char *cure_for_shortness(const struct report *report)
{
	const struct options *options = report->options;

	if (report->is_begun && report->is_last)
		return "this is the rest of an interval";
	if (options->interval_ms)
		return "lengthen -I, or choose fewer with -M";
	if (options->exact)
		return "give the command more work";
	return options->command && !options->pid ? "use --exact" : "measure for longer";
}

static void print_shut_out(const struct report *report)
{
	uint64_t left = report->diagnosis.shut_out;

	fputs("Another program holds counters, so what needs those is n/a.\n", report->stream);
	if (!left)
		return;
	fputs("Unmeasured for that reason:", report->stream);
	if (__builtin_popcountll(left) > NR_CAUSES / 2) {
		fputs(" most causes\n", report->stream);
		return;
	}
	while (left)
		fprintf(report->stream, " %s", causes[take_bit(&left)].name);
	fputc('\n', report->stream);
}

static void print_caveats(const struct report *report)
{
	const struct figures *figures = &report->figures;
	double busy = figures->cpu_seconds / figures->seconds;
	FILE *stream = report->stream;

	if (report->repeats > 1)
		fprintf(stream, "The figures are the means of %d runs.\n", report->repeats);
	if (report->scope->user_only)
		fputs("These are estimates for user mode. Root sees the kernel's part too.\n",
		      stream);
	/* No counter sees a program that sleeps, so say it when that is where the time went. */
	if (figures->has_lost_a_task)
		fputs("A setuid or unreadable program went unmeasured. Only -a can measure one.\n",
		      stream);
	else if (report->options->pid && !figures->cpu_seconds)
		fputs("The process did not run in that time.\n", stream);
	else if (busy < 0.5 && figures->seconds >= SHORTEST_WAIT)
		fprintf(stream,
			"It ran for only %.1f%% of that time, and slept or waited for I/O or for the CPU.\n",
			100 * busy);
	if (figures->too_short && figures->cpu_seconds)
		fprintf(stream, "Too little CPU time for some figures: %s.\n",
			cure_for_shortness(report));
	if (figures->lost_records)
		fprintf(stream, "%s samples were lost, so the functions' shares may be off.\n",
			with_prefix(figures->lost_records).text);
	else if (figures->unsampled >= LEAST_SHARE && !figures->shut_out)
		fprintf(stream, "Other events held the counters for %.0f%% of the CPU time.\n",
			figures->unsampled);
	if (figures->shut_out)
		print_shut_out(report);
}

static int lines_in(const char *text)
{
	int lines = 0;

	for (; *text; text++)
		lines += *text == '\n';
	return lines;
}

/* With as many causes in full as there is room for, and the main one's functions before those. */
static char *draft_top(struct report report, int rows)
{
	int in_full = report.diagnosis.nr_findings, lines = MOST_BLAME_LINES;

	for (;;) {
		struct draft draft;

		report.stream = draft_open(&draft);
		print_totals(&report);
		print_caveats(&report);
		if (report.diagnosis.nr_findings || report.diagnosis.hottest.count)
			fputc('\n', report.stream);
		print_findings(&report, in_full, lines);
		if (lines_in(draft_close(&draft)) <= rows || !in_full)
			return draft.text;
		free(draft.text);
		if (in_full == 1 && lines > 1)
			lines--;
		else
			in_full--;
	}
}

static char *draft_table(struct report report)
{
	struct draft draft;

	report.stream = draft_open(&draft);
	fputc('\n', report.stream);
	print_table(&report);
	if (report.is_last)
		print_legend(&report);
	return draft_close(&draft);
}

void print_text(const struct report *report)
{
	char *table = draft_table(*report), *top;
	int rows = USUAL_ROWS - lines_in(table);
	struct winsize size;

	top = draft_top(*report, rows < LEAST_TOP_ROWS ? USUAL_ROWS - 2 : rows);
	fprintf(report->stream, "%s%s", top, table);
	if (!ioctl(report->fd, TIOCGWINSZ, &size) &&
	    lines_in(top) + lines_in(table) > (size.ws_row ?: USUAL_ROWS))
		fprintf(report->stream, "\nThe top of this report, once more:\n%s", top);
	free(top);
	free(table);
}
