// SPDX-License-Identifier: GPL-2.0
/* The mean and the standard deviation over repeats, by Welford's method. */
#include <math.h>

#include "explain.h"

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

static double series_stddev(const struct series *series)
{
	return series->count > 1 ? sqrt(series->squares / (series->count - 1)) : NAN;
}

void mean_add(struct mean *mean, const struct figures *figures)
{
	mean->repeats++;
	for (int metric = 0; metric < nr_metrics; metric++) {
		const struct figure *figure = &figures->of[metric];

		series_add(&mean->of[metric].value, figure->value);
		series_add(&mean->of[metric].margin, figure->margin);
		series_add(&mean->of[metric].error, figure->error);
		series_add(&mean->of[metric].counted, figure->counted);
	}
	series_add(&mean->seconds, figures->seconds);
	series_add(&mean->cpu_seconds, figures->cpu_seconds);
	series_add(&mean->unsampled, figures->unsampled);
	series_add(&mean->added_in_kernel, figures->added_in_kernel);
	mean->alignment_traps += figures->alignment_traps;
	mean->has_lost_a_task |= figures->has_lost_a_task;
	mean->lost_records += figures->lost_records;
	mean->shut_out |= figures->shut_out;
	mean->too_short |= figures->too_short;
}

void mean_get(const struct mean *mean, struct figures *figures)
{
	*figures = (struct figures){
		.seconds = series_mean(&mean->seconds),
		.cpu_seconds = series_mean(&mean->cpu_seconds),
		.lost_records = mean->lost_records,
		.unsampled = series_mean(&mean->unsampled),
		.added_in_kernel = series_mean(&mean->added_in_kernel),
		.alignment_traps = mean->alignment_traps,
		.has_lost_a_task = mean->has_lost_a_task,
		.shut_out = mean->shut_out,
	};
	for (int metric = 0; metric < nr_metrics; metric++) {
		struct figure *figure = &figures->of[metric];

		*figure = (struct figure){
			.value = series_mean(&mean->of[metric].value),
			.margin = series_mean(&mean->of[metric].margin),
			.error = series_mean(&mean->of[metric].error),
			.stddev = series_stddev(&mean->of[metric].value),
			.counted = series_mean(&mean->of[metric].counted),
		};
		/* A few runs can agree by chance, more closely than their turns allow. */
		if (figure->stddev < figure->error)
			figure->stddev = figure->error;
		if (isnan(figure->value))
			figures->too_short |= mean->too_short & BIT_ULL(metric);
	}
}
