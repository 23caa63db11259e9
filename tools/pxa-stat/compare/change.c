// SPDX-License-Identifier: GPL-2.0
/* The difference of two means, with its 95% confidence interval by Welch's t-test. */
#include <math.h>

#include "compare.h"

/* The 97.5th percentile of Student's distribution. */
static double student_t(int degrees)
{
	static const double first[] = { 12.706, 4.303, 3.182, 2.776 };
	double z = 1.959964;

	if (degrees <= ARRAY_SIZE(first))
		return first[degrees - 1];
	/* Fisher's expansion, which is within 0.1% from here on. */
	return z + (pow(z, 3) + z) / (4 * degrees) +
	       (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / (96 * pow(degrees, 2)) +
	       (3 * pow(z, 7) + 19 * pow(z, 5) + 17 * pow(z, 3) - 15 * z) / (384 * pow(degrees, 3));
}

static double welch_margin(const struct figure *a, const struct figure *b)
{
	double one = pow(a->stddev, 2) / a->runs, other = pow(b->stddev, 2) / b->runs;
	double degrees = pow(one + other, 2) /
			 (pow(one, 2) / (a->runs - 1) + pow(other, 2) / (b->runs - 1));

	return one + other ? student_t(fmax(degrees, 1)) * sqrt(one + other) : 0;
}

/* The margin if both sides have the same variance. @stddev was estimated from @runs runs. */
static double common_margin(double stddev, int runs, int other_runs)
{
	return student_t(fmax(runs - 1, 1)) * stddev * sqrt(1.0 / runs + 1.0 / other_runs);
}

bool lacks_runs(const struct figure *before)
{
	return !isnan(before->stddev) && before->runs < 2;
}

static double margin_of(const struct figure *before, const struct figure *now)
{
	/*
	 * A baseline with a deviation had at least two runs. Assuming two gives the widest
	 * interval.
	 */
	if (lacks_runs(before))
		return common_margin(fmax(before->stddev, now->stddev), now->runs, 2);
	/* A side that ran once is taken to vary as much as the other. */
	if (isnan(before->stddev))
		return common_margin(now->stddev, now->runs, fmax(before->runs, 1));
	if (isnan(now->stddev))
		return common_margin(before->stddev, before->runs, 1);
	return welch_margin(before, now);
}

/* Rounds @value as the baseline was when it was saved, so that rounding never shows as a change. */
static double as_saved(int metric, double value)
{
	char text[64];

	snprintf(text, sizeof(text), "%.*f", metric_decimals(metric), value);
	return strtod(text, NULL);
}

static double percent_of(double part, double whole)
{
	double percent = part ? 100 * part / fabs(whole) : 0;

	return isfinite(percent) ? percent : NAN;
}

struct change change_of(const struct baseline *baseline, const struct figures *figures, int metric)
{
	const struct figure *before = &baseline->of[metric], *now = &figures->of[metric];
	struct change change = { NAN, NAN, NAN, NAN };

	/* A command that failed did different work, so its figures do not compare. */
	if (isnan(now->value) || isnan(before->value) || figures->has_failed)
		return change;
	change.difference = as_saved(metric, now->value) - before->value;
	change.margin = margin_of(before, now);
	change.percent = percent_of(change.difference, before->value);
	change.percent_margin = isnan(change.percent) ? NAN :
							percent_of(change.margin, before->value);
	change.is_noise = fabs(change.difference) <= change.margin;
	return change;
}
