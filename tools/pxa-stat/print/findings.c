// SPDX-License-Identifier: GPL-2.0
/* The heart of a text report: the causes, the functions to blame, and the hottest functions. */
#include <math.h>
#include <string.h>

#include "print.h"

/* A name that is cut keeps at least this much. */
#define SHORTEST_NAME	20
#define LONGEST_LINE	24

/* Items with commas between them, as many as fit into @lines_left more lines. */
struct list {
	FILE *stream;
	int indent, column, count, lines_left;
	bool is_full;
};

static struct list begin_list(FILE *stream, const char *title, int lines)
{
	int indent = fprintf(stream, "%s", title);

	return (struct list){ stream, indent, indent, .lines_left = lines - 1 };
}

static void add_item(struct list *list, struct draft *item)
{
	char *text = draft_close(item);
	bool fits = !list->count || list->column + strlen(", ,") + strlen(text) <= COLUMNS;

	list->is_full |= !fits && !list->lines_left--;
	if (!list->is_full && fits)
		list->column += fprintf(list->stream, "%s %s", list->count++ ? "," : "", text);
	else if (!list->is_full)
		list->column = fprintf(list->stream, ",\n%*s %s", list->indent, "", text) -
			       strlen(",\n");
	free(text);
}

/* Leaves out what is between angle brackets, but not those of a Rust name that begins with one. */
static void drop_template_arguments(char *name)
{
	char *to = name + 1;
	int depth = 0;

	for (const char *from = to; *from; from++) {
		depth -= *from == '>' && depth;
		if (!depth)
			*to++ = *from;
		depth += *from == '<';
	}
	*to = '\0';
}

/* A long name loses its template arguments, and then its middle: names differ most at the ends. */
static void put_name(FILE *stream, const char *whole, int longest)
{
	char *name = allocated(strdup(whole));
	int half = (longest - (int)strlen("...")) / 2;

	if ((int)strlen(name) > longest && !strstr(name, "operator<"))
		drop_template_arguments(name);
	if ((int)strlen(name) > longest) {
		memmove(name + half + strlen("..."), name + strlen(name) - half, half + 1);
		memcpy(name + half, "...", strlen("..."));
	}
	put_printable(stream, name);
	free(name);
}

static void put_function(FILE *stream, const struct blame *blame, int longest)
{
	const struct function *function = blame->location->function;
	const char *path = path_of(function);

	if (blame->function) {
		put_name(stream, blame->function, longest);
		fputs(function->file == &kernel_file ? " [k]" : "", stream);
	} else if (path && path[0] == '[') {
		fputs(path, stream);
	} else {
		fputc('[', stream);
		put_name(stream, path ? base_name(path) : "no file", SHORTEST_NAME);
		if (has_only_an_address(blame))
			fprintf(stream, " %#x", blame->location->address);
		fputc(']', stream);
	}
}

/* The function's name has as much of @width as the rest leaves. */
static void put_culprit(FILE *stream, const struct culprit *culprit, int width)
{
	const struct blame *blame = &culprit->blame;
	struct draft rest;

	draft_open(&rest);
	if (blame->line) {
		fputs(" (", rest.stream);
		put_name(rest.stream, blame->line, LONGEST_LINE);
		fputc(')', rest.stream);
	}
	if (blame->via) {
		fputs(" via ", rest.stream);
		put_name(rest.stream, blame->via,
			 width - SHORTEST_NAME - ftell(rest.stream) - strlen(" 100%"));
	}
	fprintf(rest.stream, " %.0f%%", culprit->share);
	put_function(stream, blame, width - strlen(draft_close(&rest)) - strlen(" [k]"));
	fputs(rest.text, stream);
	free(rest.text);
}

static void print_culprits(FILE *stream, const char *title, const struct culprits *culprits,
			   int lines)
{
	struct list list;
	struct draft item;

	if (!culprits->count)
		return;
	list = begin_list(stream, title, lines);
	for (int i = 0; i < culprits->count; i++) {
		put_culprit(draft_open(&item), &culprits->of[i],
			    COLUMNS - list.indent - strlen(" ,"));
		add_item(&list, &item);
	}
	fputc('\n', stream);
}

static void print_next(const struct report *report, const char *perf_options)
{
	char *command = next_command(report, perf_options);

	fprintf(report->stream, "  %s\n", command);
	if (strstr(perf_options, "--call-graph"))
		fputs("  # That needs the perf from pxa_pmu's 'make perf'.\n", report->stream);
	free(command);
}

static void print_finding(const struct report *report, const struct finding *finding, int lines)
{
	const struct cause *cause = finding->cause;
	FILE *stream = report->stream;

	fprintf(stream, "%s: %.1f%% +-%.1f of the cycles, %s", cause->name, finding->share,
		finding->margin, cause->meaning);
	if (!isnan(finding->count))
		fprintf(stream, " (%s of them)", with_prefix(finding->count).text);
	fputc('\n', stream);
	print_culprits(stream, cause->works ? "  from:" : "  at least:", &finding->where, lines);
	fprintf(stream, "  %s\n", finding->advice);
	if (finding == report->diagnosis.findings)
		print_next(report, finding->perf_options);
}

static void print_in_brief(const struct report *report, int first)
{
	struct list list = begin_list(report->stream, first ? "Also:" : "Causes:", 2);
	struct draft item;

	for (int i = first; i < report->diagnosis.nr_findings; i++) {
		const struct finding *finding = &report->diagnosis.findings[i];

		fprintf(draft_open(&item), "%s %.0f%% +-%.0f", finding->cause->name, finding->share,
			finding->margin);
		if (finding->where.count) {
			fputs(" in ", item.stream);
			put_function(item.stream, &finding->where.of[0].blame, SHORTEST_NAME);
		}
		add_item(&list, &item);
	}
	fputc('\n', report->stream);
}

/* Finds the nameless code that matters most. */
static void keep_unnamed(const struct culprit **worst, const struct culprits *culprits)
{
	const struct culprit *end = culprits->of + culprits->count;

	for (const struct culprit *each = culprits->of; each < end; each++)
		if (!each->blame.function &&
		    each->blame.location->function->file->kind == MAPPED_FILE &&
		    (!*worst || each->share > (*worst)->share))
			*worst = each;
}

static void print_missing_names(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	const struct culprit *worst = NULL;
	FILE *stream = report->stream;
	struct file *file;
	const char *hint;

	keep_unnamed(&worst, &diagnosis->hottest);
	for (int i = 0; i < diagnosis->nr_findings; i++)
		keep_unnamed(&worst, &diagnosis->findings[i].where);
	if (!worst)
		return;
	file = worst->blame.location->function->file;
	if (!has_only_an_address(&worst->blame))
		hint = "It has gone, changed or cannot be read: ";
	else if (image_of(file)->has_every_name)
		return;
	else if (can_read_debuginfo())
		hint = "For names, install the debug symbols of ";
	else
		hint = "For names, run addr2line on an unstripped ";
	fputs(hint, stream);
	put_name(stream, file->first.path, COLUMNS - strlen(hint));
	fputc('\n', stream);
}

static void print_unknowns(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	double unnamed = diagnosis->unidentified - diagnosis->unread;
	bool matters = diagnosis->unidentified >= LEAST_SHARE;

	if (matters && diagnosis->unread >= LEAST_MARGIN)
		fprintf(report->stream,
			"%.0f%% is in code that could not be read, and may hide soft_float or division.\n",
			diagnosis->unread);
	if (matters && unnamed >= LEAST_MARGIN)
		fprintf(report->stream,
			"%.0f%% is in unnamed kernel code (see kptr_restrict), and may hide other causes.\n",
			unnamed);
	if (diagnosis->stripped + diagnosis->unread >= LEAST_SHARE &&
	    diagnosis->stripped >= LEAST_MARGIN)
		fprintf(report->stream,
			"%.0f%% is in stripped code, where soft_float or division may go unrecognised.\n",
			diagnosis->stripped);
}

/* The callers of a helper or of the kernel are already under their cause. */
static void print_hottest(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	const struct function *function;

	if (!diagnosis->hottest.count)
		return;
	print_culprits(report->stream, "Hottest:", &diagnosis->hottest, 1);
	function = diagnosis->hottest.of[0].blame.location->function;
	if (function->file != &kernel_file && !is_helper(function))
		print_culprits(report->stream, "  its callers:", &diagnosis->callers[0], 1);
}

void print_findings(const struct report *report, int in_full, int lines)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	bool is_calm = !diagnosis->nr_findings && diagnosis->is_complete;

	for (int i = 0; i < in_full; i++)
		print_finding(report, &diagnosis->findings[i], i ? 1 : lines);
	if (in_full < diagnosis->nr_findings)
		print_in_brief(report, in_full);
	if (is_calm)
		fprintf(report->stream,
			"Nothing stands out: %s is bound by its own instructions.\n",
			report->scope->user_only ? "in user mode, it" :
			report->options->system_wide ? "the board's work" : "while it runs, it");
	print_unknowns(report);
	print_hottest(report);
	if (is_calm)
		print_next(report, CYCLE_PROFILE);
	print_missing_names(report);
}
