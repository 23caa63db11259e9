/* SPDX-License-Identifier: GPL-2.0 */
#ifndef MEASURE_H
#define MEASURE_H

#include "report.h"

/* Each makes its runs, writes @report once or more, and returns the status to exit with. */
int measure_intervals(struct report *report, const struct plan *plan);
int measure_whole_runs(struct report *report, const struct plan *plan);

#endif
