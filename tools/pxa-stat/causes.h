/* SPDX-License-Identifier: GPL-2.0 */
#ifndef CAUSES_H
#define CAUSES_H

#include "figures.h"

#define NR_CAUSES	6
/* For the profile of a program in which no cause stands out. */
#define CYCLE_PROFILE	"-e cycles"

struct cause {
	const char *name;
	const char *metrics[2];		/* its share of the cycles is their sum */
	const char *perf_options;	/* for the profile that finds the code to blame */
	const char *meaning;
	const char *advice;
};

struct finding {
	const struct cause *cause;
	double share;
	bool is_estimate;
};

struct diagnosis {
	struct finding findings[NR_CAUSES];	/* largest first */
	int nr_findings;
	bool is_complete;	/* every cause in scope was measured, so none is hidden */
};

uint64_t metrics_of_causes(void);
void diagnose(struct diagnosis *diagnosis, const struct figures *figures, bool user_only);

#endif
