// SPDX-License-Identifier: GPL-2.0
/* The two ways to measure: one run cut into intervals, or one or more whole runs. */
#include <math.h>
#include <unistd.h>

#include "campaign.h"

/* Runs that differ by more than both of these did different work. */
#define UNEVEN_FACTOR	1.25
#define UNEVEN_SECONDS	0.001

static struct run new_run(const struct report *report, const struct plan *plan, int number,
			  struct readings *readings)
{
	return (struct run){
		.options = report->options, .readings = readings, .profile = report->profile,
		.counters = { .scope = report->scope, .plan = plan, .run = number },
	};
}

static double to_seconds(uint64_t ns)
{
	return (double)ns / NSEC_PER_SEC;
}

int measure_intervals(struct report *report, const struct plan *plan)
{
	uint64_t interval_ns = report->options->interval_ms * NSEC_PER_MSEC;
	static struct readings readings;
	struct run run = new_run(report, plan, 0, &readings);
	bool ended = !run_start(&run);

	/* When nobody reads the reports any more, only a command is worth waiting for. */
	while (!ended && (report->options->command || !report->has_failed)) {
		uint64_t start_ns = run.elapsed_ns;

		readings = (struct readings){ .nr_runs = 1 };
		ended = run_wait(&run, start_ns - start_ns % interval_ns + interval_ns);
		readings.seconds = to_seconds(run.elapsed_ns - start_ns);
		figures_compute(&report->figures, report->scope, plan, &readings);
		report->time = to_seconds(run.elapsed_ns);
		report->ending = run.ending;
		report->is_last = ended;
		report_write(report);
		profile_clear(report->profile);
	}
	run_close(&run);
	return run.ending.status;
}

/* The state of a series of whole runs. */
struct campaign {
	struct report *report;
	const struct plan *plan;
	unsigned long long runs_wanted, runs_kept;
	int status;
	bool stopped;
	double least_cpu_seconds, most_cpu_seconds;

	/* Of the present repeat: */
	struct readings readings;
	struct series seconds;
};

static void show_progress(const struct campaign *campaign)
{
	if (campaign->runs_wanted > 1 && isatty(STDERR_FILENO))
		warnx("run %llu of %llu", campaign->runs_kept + 1, campaign->runs_wanted);
}

static void keep_run(struct campaign *campaign, const struct run *run)
{
	const struct plan *plan = campaign->plan;

	for (int set = 0; set < plan->nr_sets; set++) {
		double cpu_seconds = cpu_seconds_of(&campaign->readings, set);

		if (plan->sets[set].run != run->counters.run || plan->sets[set].pmu != PMU_CORE ||
		    plan->sets[set].takes_turns)
			continue;
		campaign->least_cpu_seconds = fmin(campaign->least_cpu_seconds, cpu_seconds);
		campaign->most_cpu_seconds = fmax(campaign->most_cpu_seconds, cpu_seconds);
	}
	/* Sampling slows a run, so its time is used only for want of another. */
	if (!run->ring.page || !campaign->seconds.count)
		series_add(&campaign->seconds, to_seconds(run->elapsed_ns));
	campaign->readings.seconds = campaign->seconds.mean;
	campaign->readings.nr_runs++;
	campaign->report->ending = run->ending;
	campaign->runs_kept++;
}

/* A run that is cut short or ends differently is unlike the earlier ones, and is dropped. */
static void judge_run(struct campaign *campaign, const struct run *run, bool has_run)
{
	int status = run->ending.status;
	bool is_first = !campaign->runs_kept;
	bool differs = !is_first && status != campaign->status;

	if (has_run && (is_first || !(differs || run->stop_signal)))
		keep_run(campaign, run);
	campaign->stopped = differs || run->stop_signal;

	if (differs && !run->stop_signal) {
		warnx("run %llu ended with status %d, but the runs before it with %d",
		      campaign->runs_kept + 1, status, campaign->status);
		if (status)
			campaign->report->ending = run->ending;
	}
	if (run->stop_signal && campaign->runs_kept < campaign->runs_wanted)
		campaign->status = EXIT_SIGNAL + run->stop_signal;
	else if (status || is_first)
		campaign->status = status;
}

static void repeat_once(struct campaign *campaign)
{
	campaign->readings = (struct readings){};
	campaign->seconds = (struct series){};
	for (int number = 0; number < campaign->plan->nr_runs && !campaign->stopped; number++) {
		struct run run = new_run(campaign->report, campaign->plan, number,
					 &campaign->readings);
		bool has_run;

		show_progress(campaign);
		has_run = run_start(&run) && run_wait(&run, NO_DEADLINE);
		judge_run(campaign, &run, has_run);
		run_close(&run);
	}
}

static void warn_of_doubts(const struct campaign *campaign)
{
	if (!signals_wait_to_write(STDERR_FILENO))
		return;
	if (campaign->runs_kept < campaign->runs_wanted)
		warnx("stopped after %llu of %llu runs", campaign->runs_kept,
		      campaign->runs_wanted);
	if (campaign->runs_kept > 1 &&
	    campaign->most_cpu_seconds - UNEVEN_SECONDS >
	    campaign->least_cpu_seconds * UNEVEN_FACTOR)
		warnx("the runs did different work: they used from %.3f to %.3f s of CPU time",
		      campaign->least_cpu_seconds, campaign->most_cpu_seconds);
}

int measure_whole_runs(struct report *report, const struct plan *plan)
{
	unsigned int repeats = report->options->repeats ?: 1;
	static struct campaign campaign;
	static struct mean mean;

	campaign.report = report;
	campaign.plan = plan;
	campaign.runs_wanted = (unsigned long long)repeats * plan->nr_runs;
	campaign.least_cpu_seconds = INFINITY;

	while (repeats-- && !campaign.stopped) {
		int runs;

		repeat_once(&campaign);
		runs = campaign.readings.nr_runs;
		/* A part of a repeat is better than no report, and worse than a whole one. */
		if (runs == plan->nr_runs || (runs && !mean.repeats)) {
			figures_compute(&report->figures, report->scope, plan, &campaign.readings);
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
