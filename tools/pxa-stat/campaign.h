/* SPDX-License-Identifier: GPL-2.0 */
#ifndef CAMPAIGN_H
#define CAMPAIGN_H

#include "print/print.h"

/* Each measures, writes the reports, and returns the status to exit with. */
int measure_intervals(struct report *report, const struct plan *plan);
int measure_whole_runs(struct report *report, const struct plan *plan);

#endif
