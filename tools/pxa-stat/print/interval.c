// SPDX-License-Identifier: GPL-2.0
/* Under -I, the text has one line for each interval: its main cause and function. */
#include "print.h"

static void print_site(const struct report *report, const struct terminal *terminal, int column,
		       const struct hotspots *hotspots)
{
	char *site;

	if (!hotspots || !hotspots->count)
		return;
	column += fprintf(terminal->stream, ": ");
	site = describe_site(&hotspots->of[0].site.blame, terminal->width - column,
			     report->diagnosis.nr_programs > 1);
	fputs(site, terminal->stream);
	free(site);
}

static void print_main_cause(const struct report *report, const struct terminal *terminal,
			     int column)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	struct answers answers = answers_of(report);
	const struct answer *first = answers.of;

	if (answers.count) {
		put_styled(terminal, first->finding ? CAUSE : WAIT, first->name);
		column += strlen(first->name) + fprintf(terminal->stream, " %.0f%%", first->share);
		print_site(report, terminal, column,
			   first->finding && !first->where->count ? &diagnosis->hottest :
								    first->where);
	} else if (!diagnosis->hottest.count) {
		fputs("too little CPU time to tell", terminal->stream);
	} else {
		column += fprintf(terminal->stream, "no cause %s; hottest",
				  diagnosis->is_complete ? "stands out" : "found");
		print_site(report, terminal, column, &diagnosis->hottest);
	}
}

static void print_figures(const struct report *report, const char *separator)
{
	for (uint64_t left = report->scope->metrics; left; separator = ", ") {
		int metric = take_bit(&left);

		fprintf(report->stream, "%s%s %s%s", separator, metrics[metric].name,
			rounded(metric, report->figures.of[metric]).value.text,
			metric_is_share(metric) ? "%" : "");
	}
}

void print_interval(const struct report *report)
{
	struct terminal terminal = terminal_of(report->stream, report->output.fd);
	int column = fprintf(report->stream, "%8.3f s  ", report->time);

	if (report->scope->has_profile)
		print_main_cause(report, &terminal, column);
	if (report->options->metrics)
		print_figures(report, report->scope->has_profile ? "; " : "");
	fputc('\n', report->stream);
}
