// SPDX-License-Identifier: GPL-2.0
/* The heart of a text report: the causes, the functions to blame, and the hottest functions. */
#include <math.h>
#include <string.h>

#include "print.h"

#define LONGEST_NAME	36

/* Items with commas between them, as many as fit the line. */
struct list {
	FILE *stream;
	int column, count;
	bool is_full;
};

static struct list begin_list(FILE *stream, const char *title)
{
	return (struct list){ stream, fprintf(stream, "%s", title) };
}

static void add_item(struct list *list, struct draft *item)
{
	char *text = draft_close(item);

	list->is_full |= list->column + strlen(", ") + strlen(text) > COLUMNS;
	if (!list->is_full)
		list->column += fprintf(list->stream, "%s %s", list->count++ ? "," : "", text);
	free(text);
}

/* A long name loses its middle, since C++ and paths differ most at the ends. */
static void put_name(FILE *stream, const char *name, int longest)
{
	char shortened[COLUMNS];
	int length = strlen(name), half = (longest - (int)strlen("...")) / 2;

	if (length > longest)
		snprintf(shortened, sizeof(shortened), "%.*s...%s", half, name,
			 name + length - half);
	put_printable(stream, length > longest ? shortened : name);
}

static void put_culprit(FILE *stream, const struct culprit *culprit)
{
	if (culprit->name) {
		put_name(stream, culprit->name, LONGEST_NAME);
	} else if (culprit->file && culprit->file->path[0] == '[') {
		put_name(stream, culprit->file->path, LONGEST_NAME);
	} else {
		fputc('[', stream);
		put_name(stream, culprit->file ? base_name(culprit->file->path) : "no file",
			 LONGEST_NAME);
		fputc(']', stream);
	}
	if (culprit->line) {
		fputs(" (", stream);
		put_name(stream, culprit->line, LONGEST_NAME * 2 / 3);
		fputc(')', stream);
	}
	fprintf(stream, " %.0f%%", culprit->share);
}

static void print_culprits(FILE *stream, const char *title, const struct culprits *culprits)
{
	struct list list;
	struct draft item;

	if (!culprits->count)
		return;
	list = begin_list(stream, title);
	for (int i = 0; i < culprits->count; i++) {
		put_culprit(draft_open(&item), &culprits->of[i]);
		add_item(&list, &item);
	}
	fputc('\n', stream);
}

static void print_next(const struct report *report, const char *perf_options)
{
	char *command = next_command(report->options, perf_options);

	fprintf(report->stream, "  %s\n", command);
	if (strstr(perf_options, "--call-graph"))
		fputs("  # That needs the perf from pxa_pmu's 'make perf'.\n", report->stream);
	free(command);
}

static void print_finding(const struct report *report, const struct finding *finding)
{
	const struct cause *cause = finding->cause;
	FILE *stream = report->stream;

	fprintf(stream, "%s: %.1f%% +-%.1f of the cycles, %s", cause->name, finding->share,
		finding->margin, cause->meaning);
	if (!isnan(finding->count))
		fprintf(stream, " (%s of them)", with_prefix(finding->count).text);
	fputc('\n', stream);
	print_culprits(stream, cause->work == OWN_WORK ? "  at least:" : "  from:",
		       &finding->where);
	fprintf(stream, "  %s\n", finding->advice);
	if (finding == report->diagnosis.findings)
		print_next(report, finding->perf_options);
}

static void print_in_brief(const struct report *report, int first)
{
	struct list list = begin_list(report->stream, first ? "Also:" : "Causes:");
	struct draft item;

	for (int i = first; i < report->diagnosis.nr_findings; i++) {
		const struct finding *finding = &report->diagnosis.findings[i];

		fprintf(draft_open(&item), "%s %.0f%% +-%.0f", finding->cause->name, finding->share,
			finding->margin);
		add_item(&list, &item);
	}
	fputc('\n', report->stream);
}

/* The file whose nameless code matters most. */
static void keep_unnamed(const struct culprit **worst, const struct culprits *culprits)
{
	const struct culprit *end = culprits->of + culprits->count;

	for (const struct culprit *each = culprits->of; each < end; each++)
		if (!each->name && each->file && each->file->path[0] == '/' &&
		    (!*worst || each->share > (*worst)->share))
			*worst = each;
}

static void print_missing_names(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	const struct culprit *worst = NULL;
	FILE *stream = report->stream;

	keep_unnamed(&worst, &diagnosis->hottest);
	for (int i = 0; i < diagnosis->nr_findings; i++)
		keep_unnamed(&worst, &diagnosis->findings[i].where);
	if (!worst)
		return;
	if (!can_read_symbols()) {
		fputs("This pxa-stat was built without libdw, so it lacks the names.\n",
		      stream);
		return;
	}
	fputs(file_is_intact(worst->file) ? "For names, install the debug symbols of " :
					    "It has gone, changed or cannot be read: ", stream);
	put_name(stream, worst->file->path, COLUMNS / 2);
	fputc('\n', stream);
}

void print_findings(const struct report *report, int in_full)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	bool is_calm = !diagnosis->nr_findings && diagnosis->is_complete;

	for (int i = 0; i < in_full; i++)
		print_finding(report, &diagnosis->findings[i]);
	if (in_full < diagnosis->nr_findings)
		print_in_brief(report, in_full);
	if (is_calm)
		fprintf(report->stream,
			"Nothing stands out: %s is bound by its own instructions.\n",
			report->scope->user_only ? "in user mode, it" :
			report->options->system_wide ? "the board's work" : "while it runs, it");
	print_culprits(report->stream, "Hottest:", &diagnosis->hottest);
	if (is_calm)
		print_next(report, CYCLE_PROFILE);
	print_missing_names(report);
}
