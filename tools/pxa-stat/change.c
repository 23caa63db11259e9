// SPDX-License-Identifier: GPL-2.0
/* Compares a figure with the baseline's. */
#include <math.h>
#include <stdlib.h>

#include "change.h"
#include "number.h"

struct change change_of(int metric, const struct figure *now, const struct figure *before)
{
	struct change change = { .percent = NAN };
	double difference, spread;

	if (isnan(now->value) || isnan(before->value))
		return change;

	/* The baseline was rounded, and rounding is no change. */
	difference = strtod(precise(metric, now->value).text, NULL) - before->value;
	if (!difference)
		change.percent = 0;
	else if (before->value)
		change.percent = 100 * difference / fabs(before->value);
	if (!isfinite(change.percent))
		change.percent = NAN;

	/* A side that ran once is taken to vary as much as the other. */
	spread = (isnan(now->stddev) ? before->stddev : now->stddev) +
		 (isnan(before->stddev) ? now->stddev : before->stddev);
	change.has_spread = !isnan(spread);
	change.is_within_spread = fabs(difference) <= spread;
	return change;
}
