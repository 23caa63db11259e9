// SPDX-License-Identifier: GPL-2.0
/* The mean and the standard deviation over repeats, by Welford's method. */
#include <math.h>

#include "mean.h"
#include "metrics.h"

void series_add(struct series *series, double value)
{
	double distance = value - series->mean;

	if (isnan(value))
		return;
	series->count++;
	series->mean += distance / series->count;
	series->squares += distance * (value - series->mean);
}

static double series_mean(const struct series *series)
{
	return series->count ? series->mean : NAN;
}

/* By Newton's method, from above: sqrt() would be our only need for libm. */
static double square_root(double square)
{
	double root = square + 1;

	while (square > 0 && (root + square / root) / 2 < root)
		root = (root + square / root) / 2;
	return square > 0 ? root : 0;
}

static double series_stddev(const struct series *series)
{
	return series->count > 1 ? square_root(series->squares / (series->count - 1)) : NAN;
}

void mean_add(struct mean *mean, const struct figures *figures)
{
	mean->repeats++;
	for (int metric = 0; metric < nr_metrics; metric++) {
		series_add(&mean->value[metric], figures->of[metric].value);
		series_add(&mean->counted[metric], figures->of[metric].counted);
	}
	series_add(&mean->seconds, figures->seconds);
	series_add(&mean->cpu_seconds, figures->cpu_seconds);
	mean->starved |= figures->starved;
	mean->many_tasks |= figures->many_tasks;
	mean->too_short |= figures->too_short;
	mean->too_few_samples |= figures->too_few_samples;
}

void mean_get(const struct mean *mean, struct figures *figures)
{
	for (int metric = 0; metric < nr_metrics; metric++)
		figures->of[metric] = (struct figure){
			.value = series_mean(&mean->value[metric]),
			.stddev = series_stddev(&mean->value[metric]),
			.counted = series_mean(&mean->counted[metric]),
		};
	figures->seconds = series_mean(&mean->seconds);
	figures->cpu_seconds = series_mean(&mean->cpu_seconds);
	figures->starved = mean->starved;
	figures->many_tasks = mean->many_tasks;
	figures->too_short = mean->too_short;
	figures->too_few_samples = mean->too_few_samples;
}
