// SPDX-License-Identifier: GPL-2.0
/* What the page shows, as JSON. page/report.js has the types. Only that page reads it. */
#include <limits.h>
#include <math.h>

#include "print.h"

/* Takes over @text. */
static void put_owned(FILE *stream, const char *key, char *text)
{
	put_json_field(stream, key, text);
	free(text);
}

static const char *comma(int index)
{
	return index ? "," : "";
}

static char *describe_target(const struct report *report)
{
	const struct options *options = report->options;
	char *pids = join_pids(&options->pids);
	struct buffer text;

	fputs("pxa-stat", buffer_open(&text));
	if (*pids)
		fprintf(text.stream, " -p %s%s", pids, options->children ? " --children" : "");
	if (options->system_wide)
		fputs(" -a", text.stream);
	for (char **word = options->command; word && *word; word++) {
		fputc(' ', text.stream);
		put_shell_word(text.stream, *word);
	}
	free(pids);
	return buffer_close(&text);
}

static void put_notes(FILE *stream, const char *key, struct notes notes)
{
	fprintf(stream, ", \"%s\": [", key);
	for (int i = 0; i < notes.count; i++) {
		fprintf(stream, "%s{\"sentence\": ", comma(i));
		put_json(stream, notes.of[i].sentence);
		put_json_field(stream, "literal", notes.of[i].literal);
		fputc('}', stream);
	}
	fputc(']', stream);
	notes_free(&notes);
}

static void put_chart(FILE *stream, struct chart chart)
{
	fputs(", \"chart\": [", stream);
	for (int i = 0; i < chart.count; i++)
		fprintf(stream, "%s{\"label\": \"%s\", \"share\": %.0f, \"isPart\": %s}", comma(i),
			chart.of[i].label, chart.of[i].share,
			chart.of[i].style == CAUSE ? "true" : "false");
	fputc(']', stream);
}

/* The caller adds further fields, and the closing brace. */
static void put_site(FILE *stream, const struct report *report, const struct site *site, int index)
{
	fprintf(stream, "%s{\"share\": %.0f", comma(index), site->share);
	put_json_field(stream, "name", site->blame.function);
	put_owned(stream, "text",
		  describe_site(&site->blame, INT_MAX, report->diagnosis.nr_programs > 1));
}

static void put_hotspots(FILE *stream, const struct report *report, const struct hotspots *hotspots,
			 bool is_wait)
{
	fputs(", \"sites\": [", stream);
	for (int i = 0; hotspots && i < hotspots->count &&
	     is_worth_showing(report, hotspots->of[i].site.share, is_wait); i++) {
		const struct hotspot *hotspot = &hotspots->of[i];

		put_site(stream, report, &hotspot->site, i);
		fputs(", \"callers\": [", stream);
		for (int caller = 0; caller < hotspot->nr_callers &&
		     is_worth_showing(report, hotspot->callers[caller].share, is_wait); caller++) {
			put_site(stream, report, &hotspot->callers[caller], caller);
			fputc('}', stream);
		}
		fputs("]}", stream);
	}
	fputc(']', stream);
}

static void put_answers(FILE *stream, const struct report *report)
{
	struct answers answers = answers_of(report);

	fputs(", \"answers\": [", stream);
	for (int i = 0; i < answers.count; i++) {
		const struct answer *answer = &answers.of[i];
		const struct finding *finding = answer->finding;

		fprintf(stream, "%s{\"name\": \"%s\", \"isStall\": %s", comma(i), answer->name,
			finding && !finding->cause->works ? "true" : "false");
		put_owned(stream, "description", describe_answer(answer));
		put_json_field(stream, "advice", answer->advice);
		put_owned(stream, "next",
			  finding ? next_command(report, finding->perf_options, 0) : NULL);
		put_hotspots(stream, report, answer->where, !finding);
		fputc('}', stream);
	}
	fputc(']', stream);
}

static void put_causes(FILE *stream)
{
	fputs(", \"causes\": [", stream);
	for (int i = 0; i < NR_CAUSES; i++)
		fprintf(stream, "%s{\"name\": \"%s\", \"meaning\": \"%s\", \"isStall\": %s}",
			comma(i), causes[i].name, causes[i].meaning,
			causes[i].works ? "false" : "true");
	fputc(']', stream);
}

static void put_programs(FILE *stream, const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;

	fputs(", \"programs\": [", stream);
	for (int i = 0; i < diagnosis->nr_programs; i++) {
		const struct program_share *program = &diagnosis->programs[i];
		bool is_bound = !is_worth_showing(report, program->share, false);
		double margin = share_margin(report, program->share, false);

		fprintf(stream, "%s{\"count\": %d, \"share\": %.0f, \"isBound\": %s", comma(i),
			program->count, is_bound ? ceil(program->share + margin) : program->share,
			is_bound ? "true" : "false");
		put_json_field(stream, "name", program->name);
		fputc('}', stream);
	}
	fputc(']', stream);
}

static void put_metrics(FILE *stream, const struct report *report)
{
	fputs(", \"metrics\": [", stream);
	for (uint64_t left = report->scope->metrics; left; fputs(comma(!!left), stream)) {
		int metric = take_bit(&left);
		struct rounded figure = rounded(metric, report->figures.of[metric]);

		fprintf(stream, "{\"name\": \"%s\"", metrics[metric].name);
		put_json_field(stream, "value", figure.value.text);
		put_json_field(stream, "margin", figure.margin.text);
		put_json_field(stream, "unit", metrics[metric].unit);
		put_json_field(stream, "meaning", metrics[metric].description);
		fputc('}', stream);
	}
	fputc(']', stream);
}

/* Adds the line and the function in the user's code to which the sample is charged. */
static void put_blame(FILE *stream, const struct leaf *leaf)
{
	bool (*find)(struct sample *, struct blame *) =
		leaf->is_wait ? blame_wait : blame_call_site;
	struct blame blame;

	if (!leaf->sample || !find(leaf->sample, &blame) || !blame.line)
		return;
	fputc(',', stream);
	put_json(stream, blame.line);
	fputc(',', stream);
	put_json(stream, blame.function);
}

static void put_tree(FILE *stream, const struct call_tree *tree)
{
	fputs(", \"labels\": [", stream);
	for (int i = 0; i < tree->nr_labels; i++) {
		fprintf(stream, "%s[", comma(i));
		put_json(stream, tree->labels[i]->text);
		fprintf(stream, ",%d]", tree->labels[i]->in_kernel);
	}
	fputs("], \"nodes\": [", stream);
	for (int i = 0; i < tree->nr_nodes; i++)
		fprintf(stream, "%s[%d,%d]", comma(i), tree->nodes[i]->parent,
			tree->nodes[i]->label);
	fputs("], \"samples\": [", stream);
	for (int i = 0; i < tree->nr_leaves; i++) {
		const struct leaf *leaf = &tree->leaves[i];

		fprintf(stream, "%s[%d,%.1f,%s,\"%s\"", comma(i), leaf->node, leaf->seconds * 1e6,
			leaf->sample ? with_decimals(leaf->sample->time_ns / 1e3, 0).text : "null",
			leaf->cause);
		put_blame(stream, leaf);
		fputc(']', stream);
	}
	fputc(']', stream);
}

char *page_data(const struct report *report)
{
	struct buffer data;
	FILE *stream = buffer_open(&data);

	fprintf(stream, "{\"seconds\": %.6f, \"sampleCount\": %.0f, \"userOnly\": %s",
		report->figures.seconds, report->diagnosis.samples,
		report->scope->user_only ? "true" : "false");
	put_owned(stream, "command", describe_target(report));
	put_json_field(stream, "chip", chip_name());
	put_owned(stream, "totals", describe_totals(report));
	put_json_field(stream, "allClear", all_clear_of(report));
	put_notes(stream, "warnings", warnings_of(report));
	put_notes(stream, "caveats", caveats_of(report));
	put_notes(stream, "unknowns", unknowns_of(report));
	put_chart(stream, chart_of(report));
	put_answers(stream, report);
	put_causes(stream);
	put_programs(stream, report);
	put_metrics(stream, report);
	put_tree(stream, &report->tree);
	fputc('}', stream);
	return buffer_close(&data);
}
