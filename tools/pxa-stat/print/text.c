// SPDX-License-Identifier: GPL-2.0
/* The report for people: the totals, where the time went, the causes, and the hottest code. */
#include <math.h>

#include "print.h"

#define LABEL_WIDTH	26
#define SITE_INDENT	7
#define MOST_CALLERS	3
#define MOST_PROGRAMS	8

static void print_notes(const struct terminal *terminal, struct notes notes, enum style style)
{
	for (const struct note *note = notes.of; note < notes.of + notes.count; note++) {
		struct buffer literal;
		int column;

		if (style != PLAIN)
			set_style(terminal, style);
		column = put_words(terminal, 0, 0, note->sentence);
		if (style != PLAIN)
			set_style(terminal, PLAIN);
		if (note->literal) {
			put_printable(buffer_open(&literal), note->literal);
			buffer_close(&literal);
			put_item(terminal, 2, column, literal.text, literal.size);
			free(literal.text);
		}
		fputc('\n', terminal->stream);
	}
	notes_free(&notes);
}

static void print_heading(const struct terminal *terminal, const char *heading)
{
	fputc('\n', terminal->stream);
	set_style(terminal, HEADING);
	put_words(terminal, 0, 0, heading);
	set_style(terminal, PLAIN);
	fputc('\n', terminal->stream);
}

static void print_bar(const struct terminal *terminal, const char *label, double share,
		      enum style style)
{
	int indent = style == CAUSE ? 4 : 2;

	put_bar(terminal, style, fprintf(terminal->stream, "%*s%-*s %3.0f%%", indent, "",
					 LABEL_WIDTH - indent, label, share), share);
}

static void print_chart(const struct terminal *terminal, struct chart chart)
{
	if (chart.count)
		print_heading(terminal, "Where the time went");
	for (const struct slice *slice = chart.of; slice < chart.of + chart.count; slice++)
		print_bar(terminal, slice->label, slice->share, slice->style);
}

static void print_callers(const struct report *report, const struct terminal *terminal,
			  const struct hotspot *hotspot, bool is_wait)
{
	int indent = SITE_INDENT + strlen("  called by "), column = 0, count = 0;
	const struct site *callers = hotspot->callers;

	while (count < hotspot->nr_callers && count < MOST_CALLERS &&
	       is_worth_showing(report, callers[count].share, is_wait))
		count++;
	if (count)
		column = fprintf(terminal->stream, "%*s", indent, "called by ");
	for (int i = 0; i < count; i++) {
		char *site = describe_site(&callers[i].blame,
					   terminal->width - indent - strlen(" 100%,"), false);
		char *item = formatted("%s %.0f%%%s", site, callers[i].share,
				       i + 1 < count ? "," : "");
		bool has_all = !is_worth_showing(report, hotspot->site.share - callers[i].share,
						 is_wait) && count == 1;

		column = put_item(terminal, indent, column, item, strlen(has_all ? site : item));
		free(site);
		free(item);
	}
	fputs(count ? "\n" : "", terminal->stream);
}

/* Returns whether it had enough of a share to be printed. */
static bool print_site(const struct report *report, const struct terminal *terminal,
		       const struct site *site, const char *relation)
{
	char *text;
	int column;

	if (!is_worth_showing(report, site->share, site->blame.program))
		return false;
	column = fprintf(terminal->stream, "%*.0f%% %s", SITE_INDENT - 2, site->share, relation);
	text = describe_site(&site->blame, terminal->width - column,
			     report->diagnosis.nr_programs > 1);
	fprintf(terminal->stream, "%s\n", text);
	free(text);
	return true;
}

static void print_next(const struct report *report, const struct terminal *terminal,
		       const char *perf_options)
{
	char *command = next_command(report, perf_options, terminal->width);

	fprintf(terminal->stream, "  %s\n", command);
	if (strstr(perf_options, "--call-graph"))
		fputs("  # That needs the perf from pxa_pmu's 'make perf'.\n", terminal->stream);
	free(command);
}

static void print_answer(const struct report *report, const struct terminal *terminal,
			 const struct answer *answer)
{
	const struct finding *finding = answer->finding;
	char *description = describe_answer(answer);
	bool is_stall = finding && !finding->cause->works;

	fputc('\n', terminal->stream);
	put_styled(terminal, finding ? CAUSE : WAIT, answer->name);
	fputc(':', terminal->stream);
	put_words(terminal, 2, strlen(answer->name) + 1, description);
	fputc('\n', terminal->stream);
	free(description);

	for (int i = 0; answer->where && i < answer->where->count; i++)
		if (print_site(report, terminal, &answer->where->of[i].site,
			       is_stall ? "or more in " : "from "))
			print_callers(report, terminal, &answer->where->of[i], !finding);
	put_paragraph(terminal, 2, answer->advice);
	if (finding == report->diagnosis.findings)
		print_next(report, terminal, finding->perf_options);
}

static void print_programs(const struct report *report, const struct terminal *terminal)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	const struct program_share *programs = diagnosis->programs;

	if (diagnosis->nr_programs < 2 || !is_worth_showing(report, programs[0].share, false))
		return;
	print_heading(terminal, "Programs, by their share of the cycles");
	for (int i = 0; i < diagnosis->nr_programs && i < MOST_PROGRAMS &&
	     is_worth_showing(report, programs[i].share, false); i++) {
		struct buffer label;

		put_printable(buffer_open(&label), programs[i].name);
		if (programs[i].count > 1)
			fprintf(label.stream, " (%d processes)", programs[i].count);
		print_bar(terminal, buffer_close(&label), programs[i].share, RUNNING);
		free(label.text);
	}
}

/* Omits the callers of helpers and of kernel functions, which are listed under their cause. */
static void print_hottest(const struct report *report, const struct terminal *terminal)
{
	const struct hotspots *hottest = &report->diagnosis.hottest;

	if (!hottest->count || !is_worth_showing(report, hottest->of[0].site.share, false))
		return;
	print_heading(terminal, "Hottest functions, by their share of the cycles");
	for (int i = 0; i < hottest->count; i++) {
		const struct hotspot *each = &hottest->of[i];
		const struct function *function = each->site.blame.location->function;

		if (print_site(report, terminal, &each->site, "") &&
		    function->file != &kernel_file && !is_helper(function))
			print_callers(report, terminal, each, false);
	}
}

void print_text(const struct report *report)
{
	struct terminal terminal = terminal_of(report->stream, report->output.fd);
	struct answers answers = answers_of(report);
	struct notes unknowns = unknowns_of(report);
	char *totals = describe_totals(report);

	fputs(report->is_begun ? "\n" : "", terminal.stream);
	print_notes(&terminal, warnings_of(report), WARNING);
	put_paragraph(&terminal, 0, totals);
	free(totals);
	print_notes(&terminal, caveats_of(report), PLAIN);

	print_chart(&terminal, chart_of(report));
	for (int i = 0; i < answers.count; i++)
		print_answer(report, &terminal, &answers.of[i]);
	if (all_clear_of(report)) {
		fputc('\n', terminal.stream);
		put_paragraph(&terminal, 0, all_clear_of(report));
		print_next(report, &terminal, CYCLE_PROFILE);
	}
	print_programs(report, &terminal);
	print_hottest(report, &terminal);
	fputs(unknowns.count ? "\n" : "", terminal.stream);
	print_notes(&terminal, unknowns, PLAIN);
	if (wants_figures(report))
		print_table(report, &terminal);
	fputs(report->options->nr_limits ? "\n" : "", terminal.stream);
	print_notes(&terminal, verdicts_of(report, WITHIN_LIMIT), HEADING);
}
