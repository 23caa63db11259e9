// SPDX-License-Identifier: GPL-2.0
/* pxa-stat: runs a command, and says what makes it slow, and where. */
#include <unistd.h>

#include "campaign.h"

static int show_usage(void)
{
	options_print_help();
	if (fflush(stdout))
		err(EXIT_TROUBLE, "cannot write the help");
	return 0;
}

static int list(const struct options *options)
{
	int fd = output_open(options, STDOUT_FILENO);
	struct draft draft;
	bool is_written;

	list_metrics(draft_open(&draft), options->metrics ?: metrics_called("all"),
		     options->format == FORMAT_CSV);
	is_written = output_write(fd, draft_close(&draft)) && output_close(fd);
	free(draft.text);
	return is_written ? 0 : EXIT_TROUBLE;
}

static uint64_t wanted_metrics(const struct options *options, const struct baseline *baseline)
{
	if (options->metrics)
		return options->metrics;
	if (baseline)
		return baseline->metrics;
	return options->exact ? metrics_called("all") : default_metrics();
}

/* Whatever can be refused is refused before the command runs. */
static int measure(const struct options *options)
{
	static struct baseline baseline;
	static struct profile profile;
	static struct report report;
	static struct scope scope;
	static struct plan plan;
	int status;

	if (options->baseline) {
		baseline_load(&baseline, options->baseline);
		report.baseline = &baseline;
	}
	scope_find(&scope, options, wanted_metrics(options, report.baseline));
	if (options->baseline)
		baseline_check_scope(&baseline, options->baseline, &scope);
	plan_make(&plan, &scope, options->exact);

	profile.user_only = scope.user_only;
	report.options = options;
	report.scope = &scope;
	report.profile = &profile;
	report.fd = output_open(options, STDERR_FILENO);
	run_set_up(options);
	if (options->interval_ms)
		status = measure_intervals(&report, &plan);
	else
		status = measure_whole_runs(&report, &plan);

	if (!report.has_failed && output_close(report.fd))
		return status;
	return signals_take() ? EXIT_SIGNAL + signals_take() : EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
	static struct options options;

	output_reserve_standard_descriptors();
	options_parse(&options, argc, argv);
	if (options.help)
		return show_usage();
	return options.list ? list(&options) : measure(&options);
}
