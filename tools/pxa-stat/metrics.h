/* SPDX-License-Identifier: GPL-2.0 */
#ifndef METRICS_H
#define METRICS_H

#include "common.h"

struct metric {
	const char *group;
	const char *name;
	const char *unit;
	const char *formula;
	const char *description;
	const char *estimate;	/* why it is one even when nothing is multiplexed, or NULL */
};

extern const struct metric metrics[];
extern const int nr_metrics;

/* Returns -1 if there is none. */
int metric_named(const char *name);
/* The metrics of a group, or one metric, in either case of letters; 0 if there is none. */
uint64_t metrics_called(const char *name);
uint64_t all_metrics(void);
const char *group_names(void);
bool metric_is_share(int metric);

#endif
