/* SPDX-License-Identifier: GPL-2.0 */
/* Comparing with an earlier report. Each file calls only those that are listed before it. */
#ifndef COMPARE_H
#define COMPARE_H

#include "explain/explain.h"

/* baseline.c: an earlier --csv report. */

/* Follows a group's name if only user mode was counted, as it follows an event's name in perf. */
#define USER_ONLY_SUFFIX	":u"

/**
 * struct baseline - the figures of an earlier report
 * @metrics: those that it has a row for
 * @user_only: those whose rows have USER_ONLY_SUFFIX
 * @of: by metric. What the file lacks is NAN, or 0 for the runs and the outlier.
 * @line: by metric, where its row is in the file
 * @is_repeated: some figure has a standard deviation
 */
struct baseline {
	uint64_t metrics;
	uint64_t user_only;
	struct figure of[MASK_BITS];
	int line[MASK_BITS];
	bool is_repeated;
};

struct parse_error {
	int line;
	char text[200];
};

/* Changes @text, whose @size bytes are followed by a NUL. */
bool baseline_parse(struct baseline *baseline, char *text, size_t size, struct parse_error *error);
/* Exits if the file is not such a report. */
void baseline_load(struct baseline *baseline, const char *path);
/* Exits if its figures do not compare with those of @scope. */
void baseline_check_scope(const struct baseline *baseline, const char *path,
			  const struct scope *scope);

/* change.c */

/**
 * struct change - how a figure differs from the baseline's
 * @difference: in the metric's unit. NAN if either side is n/a, or the command failed.
 * @margin: half the width of the difference's 95% confidence interval. NAN if neither side was
 *	repeated.
 * @percent: @difference as a percentage of the baseline. NAN too if that is 0.
 * @percent_margin: @margin, likewise
 * @is_noise: the interval includes zero
 */
struct change {
	double difference, margin;
	double percent, percent_margin;
	bool is_noise;
};

struct change change_of(const struct baseline *baseline, const struct figures *figures, int metric);
/* Whether the figure has a standard deviation but no number of runs, as older releases saved it. */
bool lacks_runs(const struct figure *before);

/* limits.c: --limit. Each verdict is worse than the one before. */
enum verdict { WITHIN_LIMIT, PAST_LIMIT, NOT_MEASURED };

/* Before the command runs: exits if some limit could never be judged. */
void limits_check(const struct options *options, const struct baseline *baseline,
		  const struct scope *scope);
enum verdict limit_verdict(const struct limit *limit, const struct baseline *baseline,
			   const struct figures *figures);
enum verdict worst_verdict(const struct options *options, const struct baseline *baseline,
			   const struct figures *figures);

#endif
