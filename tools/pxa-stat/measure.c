// SPDX-License-Identifier: GPL-2.0
/* The two ways to measure: one run cut into intervals, or one or more whole runs. */
#include <stdlib.h>
#include <unistd.h>

#include "mean.h"
#include "measure.h"
#include "run.h"

/* Runs that differ by more than both of these did different work. */
#define UNEVEN_FACTOR	1.25
#define UNEVEN_NS	NSEC_PER_MSEC

static struct run new_run(const struct report *report, const struct plan *plan, int number)
{
	return (struct run){
		.options = report->options,
		.counters = { .scope = report->scope, .plan = plan, .run = number },
	};
}

static double to_seconds(uint64_t ns)
{
	return (double)ns / NSEC_PER_SEC;
}

/* Turns @earlier into what has been added to it since. */
static void subtract_from(const struct reading *total, struct reading *earlier)
{
	for (int event = 0; event < nr_events; event++)
		earlier->count[event] = total->count[event] - earlier->count[event];
	earlier->time_enabled = total->time_enabled - earlier->time_enabled;
	earlier->time_running = total->time_running - earlier->time_running;
}

static void report_interval(struct report *report, const struct run *run, uint64_t start_ns)
{
	static struct reading totals[MASK_BITS], added[MASK_BITS];
	const struct plan *plan = run->counters.plan;

	for (int set = 0; set < plan->nr_sets; set++)
		added[set] = totals[set];
	counters_read(&run->counters, totals);
	for (int set = 0; set < plan->nr_sets; set++)
		subtract_from(&totals[set], &added[set]);

	figures_compute(&report->figures, report->scope, plan, added,
			to_seconds(run->elapsed_ns - start_ns), run->new_tasks);
	report->time = to_seconds(run->elapsed_ns);
	report_write(report);
}

int measure_intervals(struct report *report, const struct plan *plan)
{
	uint64_t interval_ns = report->options->interval_ms * NSEC_PER_MSEC;
	struct run run = new_run(report, plan, 0);
	bool ended = !run_start(&run);

	/* When nobody reads the reports any more, only a command is worth waiting for. */
	while (!ended && (report->options->command || !report->has_failed)) {
		uint64_t start_ns = run.elapsed_ns;

		ended = run_wait(&run, start_ns - start_ns % interval_ns + interval_ns);
		report->is_last = ended;
		report_interval(report, &run, start_ns);
	}
	counters_close(&run.counters);
	return run.status;
}

/* The state of a series of whole runs. */
struct campaign {
	const struct report *report;
	const struct plan *plan;
	unsigned long long runs_wanted, runs_kept;
	int status;
	bool stopped;
	uint64_t least_cpu_ns, most_cpu_ns;

	/* Of the present repeat: */
	struct reading readings[MASK_BITS];
	struct series seconds;
	uint64_t new_tasks;
};

static void show_progress(const struct campaign *campaign)
{
	if (campaign->runs_wanted > 1 && isatty(STDERR_FILENO))
		warnx("run %llu of %llu", campaign->runs_kept + 1, campaign->runs_wanted);
}

static void keep_run(struct campaign *campaign, const struct run *run)
{
	const struct plan *plan = campaign->plan;
	bool is_sampled = false;

	counters_read(&run->counters, campaign->readings);
	for (int set = 0; set < plan->nr_sets; set++) {
		uint64_t cpu_ns = campaign->readings[set].time_enabled;

		if (plan->sets[set].run != run->counters.run || plan->sets[set].pmu != PMU_CORE)
			continue;
		if (cpu_ns < campaign->least_cpu_ns)
			campaign->least_cpu_ns = cpu_ns;
		if (cpu_ns > campaign->most_cpu_ns)
			campaign->most_cpu_ns = cpu_ns;
		is_sampled |= !!(plan->sets[set].events & sampled_events());
	}
	/* Sampling slows a run, so its time is used only for want of another. */
	if (!is_sampled || !campaign->seconds.count)
		series_add(&campaign->seconds, to_seconds(run->elapsed_ns));
	campaign->new_tasks = run->new_tasks;
	campaign->runs_kept++;
}

/* A run that is cut short or ends differently is unlike the earlier ones, and is dropped. */
static void judge_run(struct campaign *campaign, const struct run *run, bool has_run)
{
	bool is_first = !campaign->runs_kept;
	bool differs = !is_first && run->status != campaign->status;

	if (has_run && (is_first || !(differs || run->stop_signal)))
		keep_run(campaign, run);
	campaign->stopped = differs || run->stop_signal;

	if (differs && !run->stop_signal)
		warnx("run %llu ended with status %d, but the runs before it with %d",
		      campaign->runs_kept + 1, run->status, campaign->status);
	if (run->stop_signal && campaign->runs_kept < campaign->runs_wanted)
		campaign->status = EXIT_SIGNAL + run->stop_signal;
	else if (run->status || is_first)
		campaign->status = run->status;
}

/* Returns how many of the plan's runs it kept. */
static int repeat_once(struct campaign *campaign)
{
	unsigned long long before = campaign->runs_kept;

	campaign->seconds = (struct series){};
	for (int number = 0; number < campaign->plan->nr_runs && !campaign->stopped; number++) {
		struct run run = new_run(campaign->report, campaign->plan, number);
		bool has_run;

		show_progress(campaign);
		has_run = run_start(&run) && run_wait(&run, NO_DEADLINE);
		judge_run(campaign, &run, has_run);
		counters_close(&run.counters);
	}
	return campaign->runs_kept - before;
}

static void warn_of_doubts(const struct campaign *campaign)
{
	if (campaign->runs_kept < campaign->runs_wanted)
		warnx("stopped after %llu of %llu runs", campaign->runs_kept,
		      campaign->runs_wanted);
	if (campaign->runs_kept > 1 &&
	    campaign->most_cpu_ns > campaign->least_cpu_ns * UNEVEN_FACTOR + UNEVEN_NS)
		warnx("the runs did different work: they used from %.3f to %.3f s of CPU time",
		      to_seconds(campaign->least_cpu_ns), to_seconds(campaign->most_cpu_ns));
}

int measure_whole_runs(struct report *report, const struct plan *plan)
{
	unsigned int repeats = report->options->repeats ?: 1;
	static struct campaign campaign;
	static struct mean mean;

	campaign.report = report;
	campaign.plan = plan;
	campaign.runs_wanted = (unsigned long long)repeats * plan->nr_runs;
	campaign.least_cpu_ns = UINT64_MAX;

	while (repeats-- && !campaign.stopped) {
		int runs = repeat_once(&campaign);

		/* A part of a repeat is better than no report, and worse than a whole one. */
		if (runs == plan->nr_runs || (runs && !mean.repeats)) {
			figures_compute(&report->figures, report->scope, plan, campaign.readings,
					campaign.seconds.mean, campaign.new_tasks);
			mean_add(&mean, &report->figures);
		}
	}
	if (!mean.repeats)
		return campaign.status;

	warn_of_doubts(&campaign);
	mean_get(&mean, &report->figures);
	report->repeats = mean.repeats;
	report->is_last = true;
	report_write(report);
	return campaign.status;
}
