// SPDX-License-Identifier: GPL-2.0
/* The two ways to measure: one run cut into intervals, or one or more whole runs. */
#include <math.h>
#include <unistd.h>

#include "runs.h"

/* Runs whose CPU times differ by more than both this factor and this time did different work. */
#define UNEVEN_FACTOR	1.25
#define UNEVEN_SECONDS	0.001

static struct run new_run(const struct report *report, const struct plan *plan, int number,
			  struct readings *readings)
{
	return (struct run){
		.options = report->options, .readings = readings, .profile = report->profile,
		.target = report->target,
		.counters = { .scope = report->scope, .plan = plan, .run = number },
	};
}

/* The exit status of a warm-up is ignored, because the measured runs will report a failure. */
bool warm_up(const struct options *options)
{
	for (unsigned int i = 0; i < options->warmups && !signals_take(); i++)
		run_unmeasured(options);
	return !options->warmups || !signals_take();
}

static void report_after_intervals(struct report *report, const struct run *run,
				   struct readings *readings)
{
	report->profile = report->profile->whole;
	report->is_interval = false;
	run_add_uncounted(run, readings, report->profile);
	figures_compute(&report->figures, report->scope, run->counters.plan, readings);
	report_write(report);
}

int measure_intervals(struct report *report, const struct plan *plan)
{
	const struct options *options = report->options;
	uint64_t interval_ns = options->interval_ms * NSEC_PER_MSEC;
	static struct readings readings, all_readings;
	struct run run = new_run(report, plan, 0, &readings);
	static struct profile whole;
	bool ended = !run_start(&run);

	report->is_interval = true;
	report->profile->is_interval = true;
	if (options->format == FORMAT_TEXT || report->scope->has_stacks)
		report->profile->whole = &whole;

	/* If a report cannot be written, stop measuring, unless there is a command to wait for. */
	while (!ended && (options->command || !report->has_failed)) {
		uint64_t start_ns = run.elapsed_ns;

		readings = (struct readings){ .nr_runs = 1 };
		ended = run_wait(&run, start_ns - start_ns % interval_ns + interval_ns);
		readings.seconds = to_seconds(run.elapsed_ns - start_ns);
		figures_compute(&report->figures, report->scope, plan, &readings);
		report->time = to_seconds(run.elapsed_ns);
		report->ending = run.ending;
		report->is_last = ended;
		report_write(report);
		readings_add(&all_readings, &readings);
		profile_next_interval(report->profile, ended);
	}
	if (report->is_last && report->profile->whole)
		report_after_intervals(report, &run, &all_readings);
	run_close(&run);
	return run.ending.status;
}

/* The state of a series of whole runs. */
struct runs {
	struct report *report;
	const struct plan *plan;
	unsigned long long nr_wanted, nr_kept;
	int status;
	bool stopped;
	double first_cpu_seconds, least_cpu_seconds, most_cpu_seconds;

	/* Of the present repeat: */
	struct readings readings;
	struct series seconds;
};

static void show_progress(const struct runs *runs)
{
	if (runs->nr_wanted > 1 && isatty(STDERR_FILENO))
		warnx("run %llu of %llu", runs->nr_kept + 1, runs->nr_wanted);
}

static void keep_run(struct runs *runs, const struct run *run)
{
	const struct plan *plan = runs->plan;

	for (int set = 0; set < plan->nr_sets; set++) {
		double cpu_seconds = cpu_seconds_of(&runs->readings, set);

		if (plan->sets[set].run != run->counters.run || plan->sets[set].pmu != PMU_CORE ||
		    plan->sets[set].is_multiplexed)
			continue;
		if (!runs->nr_kept)
			runs->first_cpu_seconds = cpu_seconds;
		runs->least_cpu_seconds = fmin(runs->least_cpu_seconds, cpu_seconds);
		runs->most_cpu_seconds = fmax(runs->most_cpu_seconds, cpu_seconds);
	}
	/* Sampling slows a run, so use a sampled run's elapsed time only if there is no other. */
	if (!run_is_sampled(run) || !runs->seconds.count)
		series_add(&runs->seconds, to_seconds(run->elapsed_ns));
	run_add_uncounted(run, &runs->readings, run->profile);
	runs->readings.seconds = runs->seconds.mean;
	runs->readings.nr_runs++;
	runs->report->ending = run->ending;
	runs->nr_kept++;
}

/* Drops a run that was interrupted or ended with another status: it did different work. */
static void judge_run(struct runs *runs, const struct run *run, bool has_run)
{
	int status = run->ending.status;
	bool is_first = !runs->nr_kept;
	bool differs = !is_first && status != runs->status;

	if (has_run && (is_first || !(differs || run->stop_signal)))
		keep_run(runs, run);
	runs->stopped = differs || run->stop_signal;

	if (differs && !run->stop_signal) {
		warnx("run %llu ended with status %d, but the runs before it with %d",
		      runs->nr_kept + 1, status, runs->status);
		if (status)
			runs->report->ending = run->ending;
	}
	if (run->stop_signal && runs->nr_kept < runs->nr_wanted)
		runs->status = EXIT_SIGNAL + run->stop_signal;
	else if (status || is_first)
		runs->status = status;
}

static void repeat_once(struct runs *runs)
{
	runs->readings = (struct readings){};
	runs->seconds = (struct series){};
	for (int number = 0; number < runs->plan->nr_runs && !runs->stopped; number++) {
		struct run run = new_run(runs->report, runs->plan, number, &runs->readings);
		bool has_run;

		show_progress(runs);
		has_run = run_start(&run) && run_wait(&run, NO_DEADLINE);
		judge_run(runs, &run, has_run);
		run_close(&run);
	}
}

static void warn_of_doubts(const struct runs *runs)
{
	if (!signals_wait_to_write(STDERR_FILENO))
		return;
	if (runs->nr_kept < runs->nr_wanted)
		warnx("stopped after %llu of %llu runs", runs->nr_kept, runs->nr_wanted);
	if (runs->nr_kept < 2 || first_outlier(runs->report->figures.of) >= 0 ||
	    runs->most_cpu_seconds - UNEVEN_SECONDS <= runs->least_cpu_seconds * UNEVEN_FACTOR)
		return;
	warnx("the runs did different work: they used from %.3f to %.3f s of CPU time",
	      runs->least_cpu_seconds, runs->most_cpu_seconds);
	if (runs->first_cpu_seconds == runs->most_cpu_seconds)
		warnx("the first took the longest; if it found the caches cold, add --warmup 1");
}

int measure_whole_runs(struct report *report, const struct plan *plan)
{
	unsigned int repeats = report->options->repeats ?: 1;
	static struct runs runs;
	static struct mean mean;

	runs.report = report;
	runs.plan = plan;
	runs.nr_wanted = (unsigned long long)repeats * plan->nr_runs;
	runs.least_cpu_seconds = INFINITY;

	while (repeats-- && !runs.stopped) {
		int done;

		repeat_once(&runs);
		done = runs.readings.nr_runs;
		/* Use an incomplete repeat only if no complete one exists. */
		if (done == plan->nr_runs || (done && !mean.repeats)) {
			figures_compute(&report->figures, report->scope, plan, &runs.readings);
			mean_add(&mean, &report->figures);
		}
	}
	if (!mean.repeats)
		return runs.status;

	mean_get(&mean, &report->figures);
	report->figures.was_interrupted = report->options->command && signals_take();
	warn_of_doubts(&runs);
	report->repeats = mean.repeats;
	report->is_last = true;
	report_write(report);
	return runs.status;
}
