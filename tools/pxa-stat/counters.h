/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COUNTERS_H
#define COUNTERS_H

#include "plan.h"
#include "scope.h"

/* A set's totals over every task that it watches. */
struct reading {
	uint64_t count[MASK_BITS];	/* by event */
	uint64_t time_enabled;
	uint64_t time_running;
};

/* The open events of one run. */
struct counters {
	const struct scope *scope;
	const struct plan *plan;
	int run;
	struct group *groups;
	int nr_groups;
};

/* Each of these three exits on failure. The first counts from the child's exec. */
void counters_open_on_child(struct counters *counters, pid_t child);
void counters_open_on_process(struct counters *counters, pid_t pid);
void counters_open_on_system(struct counters *counters);

void counters_enable(const struct counters *counters, bool enable);
/* Fills the readings of this run's sets. @readings has a place for each set of the plan. */
void counters_read(const struct counters *counters, struct reading *readings);
void counters_close(struct counters *counters);

/* How often the events of one mode are sampled. */
unsigned int samples_a_second(const struct set *set);

#endif
