/* SPDX-License-Identifier: GPL-2.0 */
#ifndef BASELINE_H
#define BASELINE_H

#include "figures.h"

/* After a group's name in a CSV report: only user mode was counted. It is perf's mark. */
#define USER_ONLY_SUFFIX	":u"

/* An earlier --csv report. */
struct baseline {
	struct figure of[MASK_BITS];	/* by metric; n/a where it has no row */
	int line[MASK_BITS];		/* the row's line number, or 0 */
	uint64_t user_only;		/* the metrics whose rows have the suffix */
};

struct complaint {
	int line;
	char text[200];
};

/* Changes @text, whose @size bytes are followed by a NUL. */
bool baseline_parse(struct baseline *baseline, char *text, size_t size,
		    struct complaint *complaint);
/* Exits if the file is not such a report. */
void baseline_load(struct baseline *baseline, const char *path);
/* Exits if its figures do not compare with those of @scope. */
void baseline_check_scope(const struct baseline *baseline, const char *path,
			  const struct scope *scope);

#endif
