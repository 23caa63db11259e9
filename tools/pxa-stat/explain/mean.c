// SPDX-License-Identifier: GPL-2.0
/* The mean and the standard deviation over repeats, by Welford's method. */
#include <math.h>

#include "explain.h"

/*
 * A run is an outlier if its distance from the other runs exceeds both this many of their standard
 * deviations and this fraction of their mean.
 */
#define OUTLIER_DEVIATIONS	5
#define OUTLIER_PART		0.25

void series_add(struct series *series, double value)
{
	double distance = value - series->mean;

	if (isnan(value))
		return;
	series->count++;
	series->mean += distance / series->count;
	series->squares += distance * (value - series->mean);
	if (series->count == 1 || value < series->least.value)
		series->least = (struct extreme){ value, series->count };
	if (series->count == 1 || value > series->most.value)
		series->most = (struct extreme){ value, series->count };
}

static double series_mean(const struct series *series)
{
	return series->count ? series->mean : NAN;
}

static double series_stddev(const struct series *series)
{
	return series->count > 1 ? sqrt(series->squares / (series->count - 1)) : NAN;
}

static struct series series_without(struct series series, double value)
{
	double distance = value - series.mean;

	series.count--;
	series.mean -= distance / series.count;
	series.squares = fmax(series.squares - distance * (value - series.mean), 0);
	return series;
}

static int find_outlier(const struct series *series, double margin)
{
	bool is_high = series->most.value - series->mean >= series->mean - series->least.value;
	struct extreme extreme = is_high ? series->most : series->least;
	struct series others;

	if (series->count < 3)
		return 0;
	others = series_without(*series, extreme.value);
	return fabs(extreme.value - others.mean) >
	       fmax(fmax(OUTLIER_DEVIATIONS * series_stddev(&others), OUTLIER_PART * others.mean),
		    margin) ? extreme.number : 0;
}

int first_outlier(const struct figure *by_metric)
{
	for (int metric = 0; metric < nr_metrics; metric++)
		if (by_metric[metric].outlier)
			return metric;
	return -1;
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
	series_add(&mean->waiting, figures->waiting.value);
	series_add(&mean->waiting_margin, figures->waiting.margin);
	series_add(&mean->cpu_seconds, figures->cpu_seconds);
	series_add(&mean->unsampled, figures->unsampled);
	series_add(&mean->added_in_kernel, figures->added_in_kernel);
	series_add(&mean->added_in_switches, figures->added_in_switches);
	mean->alignment_traps += figures->alignment_traps;
	mean->has_lost_a_task |= figures->has_lost_a_task;
	mean->lost_records += figures->lost_records;
	mean->shut_out |= figures->shut_out;
	mean->too_short |= figures->too_short;
}

void mean_get(const struct mean *mean, struct figures *figures)
{
	/* Look for outliers only in the totals. The other metrics are too noisy over a few runs. */
	uint64_t totals = metrics_called("cycles") | metrics_called("instructions") |
			  metrics_called("elapsed");

	*figures = (struct figures){
		.seconds = series_mean(&mean->seconds),
		.waiting = { series_mean(&mean->waiting), series_mean(&mean->waiting_margin) },
		.cpu_seconds = series_mean(&mean->cpu_seconds),
		.lost_records = mean->lost_records,
		.unsampled = series_mean(&mean->unsampled),
		.added_in_kernel = series_mean(&mean->added_in_kernel),
		.added_in_switches = series_mean(&mean->added_in_switches),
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
			.runs = mean->of[metric].value.count,
		};
		if (totals & BIT_ULL(metric))
			figure->outlier = find_outlier(&mean->of[metric].value, figure->margin);
		/* A few runs can agree by chance, so never report less than the standard error. */
		if (figure->stddev < figure->error)
			figure->stddev = figure->error;
		if (isnan(figure->value))
			figures->too_short |= mean->too_short & BIT_ULL(metric);
	}
}
