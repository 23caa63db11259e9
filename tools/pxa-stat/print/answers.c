// SPDX-License-Identifier: GPL-2.0
/* What a report answers, in the order in which the text and the page show it. */
#include <math.h>

#include "print.h"

static void add_slice(struct chart *chart, struct slice slice, double margin)
{
	if (is_resolved(slice.share, margin))
		chart->of[chart->count++] = slice;
}

static void add_running(struct chart *chart, const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	double running = 100 - diagnosis->waiting.share;

	add_slice(chart, (struct slice){ "running", running, RUNNING }, diagnosis->waiting.margin);
	/* With only user-mode cycles, a cause's share of the running time is unknown. */
	for (int i = 0; i < diagnosis->nr_findings && !report->scope->user_only; i++) {
		const struct finding *finding = &diagnosis->findings[i];

		add_slice(chart, (struct slice){
			finding->cause->name, finding->share * running / 100, CAUSE,
		}, finding->margin * running / 100);
	}
}

static void add_waiting(struct chart *chart, const struct report *report)
{
	const struct waiting *waiting = &report->diagnosis.waiting;
	const char *rest = report->scope->system_wide ? "idle" :
			   report->scope->has_waits ? WAITING_UNTRACED : "waiting";
	double margin = waiting->margin;

	add_slice(chart, (struct slice){ WAITING_BLOCKED, waiting->blocked, WAIT }, margin);
	add_slice(chart, (struct slice){ WAITING_FOR_CPU, waiting->for_cpu, WAIT }, margin);
	add_slice(chart, (struct slice){ rest, waiting->untraced, WAIT }, margin);
}

struct chart chart_of(const struct report *report)
{
	bool waits_first = report->diagnosis.waiting.share > MOSTLY_WAITING;
	struct chart chart = {};

	/* If -M has left the waiting out, show the chart only for a program that mostly waits. */
	if (!report->scope->has_waits && !waits_first)
		return chart;
	if (waits_first)
		add_waiting(&chart, report);
	add_running(&chart, report);
	if (!waits_first)
		add_waiting(&chart, report);
	return chart;
}

static void add_wait(struct answers *answers, struct answer answer, const struct waiting *waiting)
{
	int at = answers->count;

	answer.margin = waiting->margin;
	if (answer.share < LEAST_SHARE || !is_resolved(answer.share, answer.margin))
		return;
	for (; at && !answers->of[at - 1].finding && answers->of[at - 1].share < answer.share; at--)
		answers->of[at] = answers->of[at - 1];
	answers->of[at] = answer;
	answers->count++;
}

static void add_waits(struct answers *answers, const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	const struct waiting *waiting = &diagnosis->waiting;
	const struct hotspots *waits = &diagnosis->waits;
	struct answer blocked = {
		WAITING_BLOCKED, waiting->blocked, .where = waits,
		.advice = advice_for_wait(waits->count ? waits->of[0].site.blame.via : NULL),
	};
	struct answer for_cpu = {
		WAITING_FOR_CPU, waiting->for_cpu,
		.advice = "Other programs had the CPU. 'pxa-stat -a' names them.",
	};
	struct answer untraced = {
		WAITING_UNTRACED, waiting->untraced,
		.advice = "The waits were too brief or too frequent to trace, or none ended.",
	};

	if (!report->scope->has_waits || report->scope->system_wide)
		return;
	if (report->scope->user_only)
		blocked.advice = "To see the function and the system call that wait, be root.";
	add_wait(answers, blocked, waiting);
	add_wait(answers, for_cpu, waiting);
	add_wait(answers, untraced, waiting);
}

struct answers answers_of(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	struct answers answers = {};

	if (diagnosis->is_mostly_waiting)
		add_waits(&answers, report);
	for (int i = 0; i < diagnosis->nr_findings; i++) {
		const struct finding *finding = &diagnosis->findings[i];

		answers.of[answers.count++] = (struct answer){
			finding->cause->name, finding->share, finding->margin, finding->advice,
			&finding->where, finding,
		};
	}
	if (!diagnosis->is_mostly_waiting)
		add_waits(&answers, report);
	return answers;
}

const char *all_clear_of(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;

	if (answers_of(report).count || diagnosis->is_mostly_waiting || !diagnosis->is_complete)
		return NULL;
	if (report->scope->user_only)
		return "Nothing stands out: in user mode, it is bound by its own instructions.";
	if (report->scope->system_wide)
		return "Nothing stands out: the board's work is bound by its own instructions.";
	return "Nothing stands out: it is bound by its own instructions.";
}

char *describe_answer(const struct answer *answer)
{
	const struct finding *finding = answer->finding;
	struct buffer text;

	fprintf(buffer_open(&text), "%.0f%% +-%.0f of the ", answer->share, answer->margin);
	if (finding)
		fprintf(text.stream, "cycles, %s", finding->cause->meaning);
	else
		fputs("elapsed time", text.stream);
	if (finding && is_resolved(finding->count.value, finding->count.margin))
		fprintf(text.stream, " (%s of them)",
			rounded(metric_named(finding->cause->count), finding->count).value.text);
	return buffer_close(&text);
}

/* A share of the cycles has a sampling error. A wait has none, because each gap is timed. */
double share_margin(const struct report *report, double share, bool is_wait)
{
	return fmax(is_wait ? 0 : sampled_margin(share, report->diagnosis.samples), LEAST_MARGIN);
}

bool is_worth_showing(const struct report *report, double share, bool is_wait)
{
	return is_resolved(share, share_margin(report, share, is_wait));
}

char *describe_totals(const struct report *report)
{
	static const struct {
		const char *metric, *format;
	} totals[] = {
		{ "cycles", ", %s cycles" }, { "instructions", ", %s instructions" },
		{ "ipc", ", IPC %s" },
	};
	double seconds = report->figures.seconds;
	/* Round to the margin, which says how much we slowed the program, but keep one digit. */
	double margin = fmax(figure_named(&report->figures, "elapsed")->margin,
			     seconds * LEAST_MARGIN / 100);
	struct figure elapsed = { seconds, fmin(margin, seconds / 2) };
	struct buffer text;

	fprintf(buffer_open(&text), "%s s elapsed",
		rounded(metric_named("elapsed"), elapsed).value.text);
	for (int i = 0; i < ARRAY_SIZE(totals); i++) {
		int metric = metric_named(totals[i].metric);
		struct rounded figure = rounded(metric, report->figures.of[metric]);

		if (figure.is_resolved)
			fprintf(text.stream, totals[i].format, figure.value.text);
	}
	return buffer_close(&text);
}
