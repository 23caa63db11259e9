// SPDX-License-Identifier: GPL-2.0
/* Compares a figure with the baseline's, unless the command failed and so did other work. */
#include <math.h>

#include "print.h"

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

struct change change_of(const struct report *report, int metric)
{
	const struct figure *now = &report->figures.of[metric];
	struct change change = { report->baseline->value[metric], NAN };
	double difference, spread, stddev = report->baseline->stddev[metric];

	if (isnan(now->value) || isnan(change.before) || failure_of(report))
		return change;

	/* The baseline was rounded, and rounding is no change. */
	difference = strtod(precise(metric, now->value).text, NULL) - change.before;
	if (!difference)
		change.percent = 0;
	else if (change.before)
		change.percent = 100 * difference / fabs(change.before);
	if (!isfinite(change.percent))
		change.percent = NAN;

	/* A side that ran once is taken to vary as much as the other. */
	spread = (isnan(now->stddev) ? stddev : now->stddev) +
		 (isnan(stddev) ? now->stddev : stddev);
	change.has_spread = !isnan(spread);
	change.is_within_spread = fabs(difference) <= spread;
	return change;
}

bool has_wrong_data(const struct report *report)
{
	const char *mode = report->figures.alignment_traps > 0 ? alignment_mode() : NULL;

	return mode && !strstr(mode, "fixup") && !strstr(mode, "signal");
}
