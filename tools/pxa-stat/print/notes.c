// SPDX-License-Identifier: GPL-2.0
/* The sentences that qualify a report. The text and the page both show them. */
#include <math.h>

#include "print.h"

/* Takes over @sentence. */
static void add(struct notes *notes, char *sentence)
{
	notes->of = grown(notes->of, notes->count, sizeof(*notes->of));
	notes->of[notes->count++] = (struct note){ sentence };
}

#define say(notes, ...)	add(notes, formatted(__VA_ARGS__))

static void end_with(struct notes *notes, const char *literal)
{
	notes->of[notes->count - 1].literal = literal;
}

void notes_free(struct notes *notes)
{
	while (notes->count)
		free(notes->of[--notes->count].sentence);
	free(notes->of);
}

const char *failure_of(const struct report *report)
{
	const struct ending *ending = &report->ending;
	static char text[COLUMNS + 1];

	if (!report->options->command || !ending->status)
		return NULL;
	if (ending->signal)
		snprintf(text, sizeof(text), "The command was killed by signal %d (%s).",
			 ending->signal, strsignal(ending->signal));
	else
		snprintf(text, sizeof(text), "The command failed, with exit status %d.",
			 ending->status);
	return text;
}

bool has_wrong_data(const struct report *report)
{
	const char *mode = report->figures.alignment_traps > 0 ? alignment_mode() : NULL;

	return mode && !strstr(mode, "fixup") && !strstr(mode, "signal");
}

static void add_doubts(struct notes *notes, const struct report *report)
{
	const struct figure *now = report->figures.of, *before;
	int metric = first_outlier(now);

	if (metric >= 0)
		say(notes,
		    "Run %d lay far from the others in %s, so the means are doubtful. If the first runs find the caches cold, add --warmup 1.",
		    now[metric].outlier, metrics[metric].name);
	if (!report->baseline)
		return;
	before = report->baseline->of;
	metric = first_outlier(before);
	if (metric >= 0)
		say(notes,
		    "The baseline's run %d lay far from its others in %s, so the changes are doubtful. Save it again with --warmup 1.",
		    before[metric].outlier, metrics[metric].name);
	for (metric = 0; metric < nr_metrics && !lacks_runs(&before[metric]);)
		metric++;
	if (metric < nr_metrics)
		say(notes,
		    "The baseline does not say how many runs it had, so it counts as two. Save it again for narrower intervals.");
}

struct notes doubts_of(const struct report *report)
{
	struct notes notes = {};

	add_doubts(&notes, report);
	return notes;
}

struct notes warnings_of(const struct report *report)
{
	struct notes notes = {};

	if (has_wrong_data(report)) {
		say(&notes,
		    "Results may be wrong: %s or more unaligned accesses were not repaired. That count is the whole board's. To repair them, and to log each one's program and address for dmesg, run as root:",
		    with_prefix(report->figures.alignment_traps).text);
		end_with(&notes, "echo 3 >/proc/cpu/alignment");
	}
	if (failure_of(report))
		say(&notes, "%s", failure_of(report));
	if (failure_of(report) && report->baseline)
		say(&notes, "So this run is not compared with the baseline.");
	add_doubts(&notes, report);
	return notes;
}

static const char *remedy_for_shortness(const struct options *options)
{
	if (options->exact)
		return "give the command more work";
	return options->command && !options->pids.count && !options->interval_ms ?
	       "use --exact" : "measure for longer";
}

static void note_shut_out(struct notes *notes, uint64_t some_causes)
{
	struct buffer names;

	say(notes, "Another program holds counters, so what needs those is n/a.");
	if (!some_causes)
		return;
	fputs("Unmeasured for that reason:", buffer_open(&names));
	while (some_causes)
		fprintf(names.stream, " %s", causes[take_bit(&some_causes)].name);
	add(notes, buffer_close(&names));
}

static void note_target(struct notes *notes, const struct report *report)
{
	const struct figures *figures = &report->figures;

	if (figures->has_lost_a_task)
		say(notes,
		    "A setuid or unreadable program went unmeasured. Only -a can measure one.");
	else if (report->options->pids.count && !figures->cpu_seconds)
		say(notes, "The process%s did not run in that time.",
		    report->target->pids.count > 1 ? "es" : "");
	if (report->target->unwatched_children && figures->waiting.value > MOSTLY_WAITING)
		say(notes,
		    "It has children, which may do its work. To measure them, add --children.");
}

struct notes caveats_of(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	const struct figures *figures = &report->figures;
	struct notes notes = {};

	if (report->repeats > 1)
		say(&notes, "The figures are the means of %d runs.", report->repeats);
	if (report->scope->user_only)
		say(&notes, "These are estimates for user mode. Root sees the kernel's part too.");
	note_target(&notes, report);
	if (figures->too_short && figures->cpu_seconds &&
	    (wants_figures(report) || !diagnosis->is_mostly_waiting))
		say(&notes, "Too little CPU time for some figures: %s.",
		    remedy_for_shortness(report->options));
	if (figures->lost_records)
		say(&notes, "%s samples were lost, so the functions' shares may be off.",
		    with_prefix(figures->lost_records).text);
	else if (figures->unsampled >= LEAST_SHARE && !figures->shut_out)
		say(&notes, "Other events held the counters for %.0f%% of the CPU time.",
		    figures->unsampled);
	if (figures->shut_out)
		note_shut_out(&notes, diagnosis->shut_out);
	return notes;
}

/* Updates @worst to the unnamed function with the largest share of the elapsed time. */
static void keep_unnamed(struct site *worst, const struct report *report,
			 const struct hotspots *hotspots)
{
	bool is_wait = hotspots == &report->diagnosis.waits;
	double scale = is_wait ? 1 : fmin(1 - report->diagnosis.waiting.share / 100, 1);

	for (int i = 0; i < hotspots->count; i++) {
		const struct site *site = &hotspots->of[i].site;

		if (!site->blame.function && site->share * scale > worst->share &&
		    site->blame.location->function->file->kind == MAPPED_FILE &&
		    is_worth_showing(report, site->share, is_wait))
			*worst = (struct site){ site->blame, site->share * scale };
	}
}

static void note_missing_names(struct notes *notes, const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	struct site worst = {};
	struct file *file;

	keep_unnamed(&worst, report, &diagnosis->waits);
	keep_unnamed(&worst, report, &diagnosis->hottest);
	for (int i = 0; i < diagnosis->nr_findings; i++)
		keep_unnamed(&worst, report, &diagnosis->findings[i].where);
	if (!worst.share)
		return;
	file = worst.blame.location->function->file;
	if (!has_only_an_address(&worst.blame))
		say(notes, "This file has gone, changed or cannot be read:");
	else if (image_of(file)->has_every_name)
		return;
	else if (can_read_debuginfo())
		say(notes, "For names, install the debug symbols of");
	else
		say(notes, "For names, run addr2line on an unstripped");
	end_with(notes, file->first.path);
}

struct notes unknowns_of(const struct report *report)
{
	const struct diagnosis *diagnosis = &report->diagnosis;
	double unnamed = diagnosis->unidentified - diagnosis->unread;
	bool matters = diagnosis->unidentified >= LEAST_SHARE && diagnosis->unmeasured;
	struct notes notes = {};

	if (matters && diagnosis->unread >= LEAST_MARGIN)
		say(&notes,
		    "%.0f%% is in code that could not be read, and may hide soft_float or division.",
		    diagnosis->unread);
	if (matters && unnamed >= LEAST_MARGIN)
		say(&notes,
		    "%.0f%% is in unnamed kernel code (see kptr_restrict), and may hide other causes.",
		    unnamed);
	if (diagnosis->stripped + diagnosis->unread >= LEAST_SHARE &&
	    diagnosis->stripped >= LEAST_MARGIN && diagnosis->unmeasured)
		say(&notes,
		    "%.0f%% is in stripped code, where soft_float or division may go unrecognised.",
		    diagnosis->stripped);
	note_missing_names(&notes, report);
	return notes;
}

struct notes verdicts_of(const struct report *report, enum verdict least)
{
	struct notes notes = {};

	for (int i = 0; i < report->options->nr_limits; i++) {
		const struct limit *limit = &report->options->limits[i];
		enum verdict verdict = limit_verdict(limit, report->baseline, &report->figures);
		struct change change = change_of(report->baseline, &report->figures, limit->metric);
		const char *name = metrics[limit->metric].name;
		const char *side = verdict == PAST_LIMIT ? "past" : "within";

		if (verdict < least)
			continue;
		if (verdict == NOT_MEASURED)
			say(&notes, "%s could not be measured, so its limit was not checked.",
			    name);
		else if (isnan(change.percent))
			say(&notes, "%s has moved from 0, which is %s its limit of %+g%%.", name,
			    side, limit->percent);
		else
			say(&notes, "%s changed by %+.2f%%, which is %s its limit of %+g%%.", name,
			    change.percent, side, limit->percent);
	}
	return notes;
}
