/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FIGURES_H
#define FIGURES_H

#include "counters.h"

/* A metric's value. NAN stands for n/a. */
struct figure {
	double value;
	double stddev;
	double counted;		/* the percentage of the time for which its events ran */
};

struct figures {
	struct figure of[MASK_BITS];	/* by metric */
	double seconds;
	double cpu_seconds;		/* how long the counted tasks ran; NAN if unknown */
	uint64_t starved;		/* the metrics that had less than one turn */
	bool too_short;			/* for every set to have had enough turns */
	bool many_tasks;		/* copying the events to them took much of the time */
	bool too_few_samples;		/* for the user and kernel shares */
};

/* From a reading of each set. One whose run never took place is all zeros. */
void figures_compute(struct figures *figures, const struct scope *scope, const struct plan *plan,
		     const struct reading *readings, double seconds, uint64_t new_tasks);

#endif
