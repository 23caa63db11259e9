// SPDX-License-Identifier: GPL-2.0
/* pxa-stat: runs a command, and says what makes it slow, and where. */
#include <linux/pxa_pmu.h>
#include <unistd.h>

#include "runs.h"

static int print_help_or_version(const struct options *options)
{
	if (options->version)
		puts("pxa-stat " PXA_PMU_VERSION);
	else
		options_print_help();
	if (fflush(stdout))
		err(EXIT_TROUBLE, "cannot write to standard output");
	return 0;
}

static int list(const struct options *options)
{
	static struct output output;
	struct buffer buffer;
	bool is_written;

	output_open(&output, options, "-o", options->output, STDOUT_FILENO);
	list_metrics(buffer_open(&buffer), options->metrics ?: metrics_called("all"),
		     options->format == FORMAT_CSV);
	is_written = output_write(&output, buffer_close(&buffer)) && output_close(&output);
	free(buffer.text);
	return is_written ? 0 : EXIT_TROUBLE;
}

static uint64_t wanted_metrics(const struct options *options, const struct baseline *baseline)
{
	uint64_t limited = 0;

	for (int i = 0; i < options->nr_limits; i++)
		limited |= BIT_ULL(options->limits[i].metric);
	if (options->metrics)
		return options->metrics | limited;
	if (baseline)
		return baseline->metrics;
	return options->exact ? metrics_called("all") : default_metrics();
}

/* A failure of the command takes precedence over the verdict of --limit. */
static int exit_status(const struct report *report, int status)
{
	enum verdict verdict = worst_verdict(report->options, report->baseline, &report->figures);

	if (status || verdict == WITHIN_LIMIT)
		return status;
	return verdict == PAST_LIMIT ? EXIT_PAST_LIMIT : EXIT_TROUBLE;
}

/* Makes every check that can fail before it starts the command, so that no run is wasted. */
static int measure(const struct options *options)
{
	static struct baseline baseline;
	static struct profile profile;
	static struct report report;
	static struct scope scope;
	static struct target target;
	static struct plan plan;
	int status;

	if (options->baseline) {
		baseline_load(&baseline, options->baseline);
		report.baseline = &baseline;
	}
	scope_find(&scope, options, wanted_metrics(options, report.baseline));
	if (options->baseline) {
		limits_check(options, &baseline, &scope);
		baseline_check_scope(&baseline, options->baseline, &scope);
	}
	plan_make(&plan, &scope, options->exact);

	profile.user_only = scope.user_only;
	report.options = options;
	report.scope = &scope;
	report.profile = &profile;
	report.target = &target;
	report_open(&report);
	run_set_up(options);
	if (!warm_up(options))
		return EXIT_SIGNAL + signals_take();
	if (options->interval_ms)
		status = measure_intervals(&report, &plan);
	else
		status = measure_whole_runs(&report, &plan);

	if (report_close(&report))
		return exit_status(&report, status);
	return signals_take() ? EXIT_SIGNAL + signals_take() : EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
	static struct options options;

	output_reserve_standard_descriptors();
	options_parse(&options, argc, argv);
	if (options.help || options.version)
		return print_help_or_version(&options);
	return options.list ? list(&options) : measure(&options);
}
