/* SPDX-License-Identifier: GPL-2.0 */
#ifndef CHANGE_H
#define CHANGE_H

#include "figures.h"

/* How a figure differs from the baseline's. */
struct change {
	double percent;		/* of the baseline's value; NAN if that is 0 or either is n/a */
	bool has_spread;	/* at least one side was repeated */
	bool is_within_spread;
};

struct change change_of(int metric, const struct figure *now, const struct figure *before);

#endif
