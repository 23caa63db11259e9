// SPDX-License-Identifier: GPL-2.0
/* pxa-stat: runs a command, and says why it is slow and what to run next. */
#include <unistd.h>

#include "list.h"
#include "measure.h"
#include "metrics.h"
#include "output.h"
#include "run.h"

static int help(void)
{
	options_print_help();
	return output_flush(stdout) ? 0 : EXIT_TROUBLE;
}

static int list(const struct options *options)
{
	FILE *stream = output_open(options, STDOUT_FILENO);

	output_begin(stream);
	list_metrics(stream, options->metrics ?: all_metrics(), options->format == FORMAT_CSV);
	return output_close(stream) ? 0 : EXIT_TROUBLE;
}

/* Whatever can be refused is refused before the command runs. */
static int measure(const struct options *options)
{
	static struct baseline baseline;
	static struct report report;
	static struct scope scope;
	static struct plan plan;
	int status;

	if (options->baseline) {
		baseline_load(&baseline, options->baseline);
		report.baseline = &baseline;
	}
	scope_find(&scope, options);
	if (options->baseline)
		baseline_check_scope(&baseline, options->baseline, &scope);
	plan_make(&plan, scope.metrics, metrics_of_causes(), options->exact);

	report.options = options;
	report.scope = &scope;
	report.stream = output_open(options, STDERR_FILENO);
	run_set_up(options);
	if (options->interval_ms)
		status = measure_intervals(&report, &plan);
	else
		status = measure_whole_runs(&report, &plan);
	return output_close(report.stream) && !report.has_failed ? status : EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
	static struct options options;

	output_reserve_standard_descriptors();
	options_parse(&options, argc, argv);
	if (options.help)
		return help();
	return options.list ? list(&options) : measure(&options);
}
