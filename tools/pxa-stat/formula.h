/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FORMULA_H
#define FORMULA_H

#include "common.h"

struct operands {
	double count[MASK_BITS];	/* by event */
	double duration_time;
	double dram_burst_mib;
};

/* What a formula names, directly or through other metrics. */
struct uses {
	uint64_t events;
	uint64_t metrics;
	bool dram_burst;
};

/* NAN if it divides by zero. */
double formula_value(int metric, const struct operands *operands);
const struct uses *formula_uses(int metric);

#endif
