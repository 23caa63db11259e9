/* SPDX-License-Identifier: GPL-2.0 */
#ifndef MEAN_H
#define MEAN_H

#include "figures.h"

struct series {
	int count;
	double mean;
	double squares;		/* the sum of the squared distances from the mean */
};

/* The figures of several repeats. It starts as zeros. */
struct mean {
	int repeats;
	struct series value[MASK_BITS], counted[MASK_BITS], seconds, cpu_seconds;
	uint64_t starved;
	bool too_short, many_tasks, too_few_samples;
};

/* Skips a NAN. */
void series_add(struct series *series, double value);
void mean_add(struct mean *mean, const struct figures *figures);
void mean_get(const struct mean *mean, struct figures *figures);

#endif
