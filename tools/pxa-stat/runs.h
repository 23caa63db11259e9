/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RUNS_H
#define RUNS_H

#include "print/print.h"

/* Returns false if a signal has asked us to stop. */
bool warm_up(const struct options *options);
/* Each measures, writes the reports, and returns the status to exit with. */
int measure_intervals(struct report *report, const struct plan *plan);
int measure_whole_runs(struct report *report, const struct plan *plan);

#endif
