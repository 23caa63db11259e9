/* SPDX-License-Identifier: GPL-2.0 */
#ifndef REPORT_H
#define REPORT_H

#include <stdio.h>

#include "baseline.h"
#include "causes.h"

struct report {
	FILE *stream;
	const struct options *options;
	const struct scope *scope;
	const struct baseline *baseline;	/* NULL if there is none */

	struct figures figures;
	double time;		/* under -I, the end of this interval */
	int repeats;		/* how many the figures are the mean of */
	bool is_last;

	struct diagnosis diagnosis;
	bool is_begun;		/* an earlier interval has been written */
	bool has_failed;
};

void report_write(struct report *report);
/* Why the multiplexed figures are rough, or NULL if they are not. */
const char *report_doubt(const struct report *report);

/* One for each format. */
void print_text(const struct report *report);
void print_csv(const struct report *report);
void print_json(const struct report *report);

#endif
