/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_SCHEDULE_H
#define PXA_SCHEDULE_H

#include <linux/bits.h>
#include <linux/types.h>

/* Each block has this many. A set of them is a bit mask. */
#define PXA_NR_COUNTERS		4
#define PXA_ALL_COUNTERS	GENMASK(PXA_NR_COUNTERS - 1, 0)

int pxa_schedule(u8 allowed[PXA_NR_COUNTERS], u8 wanted, u8 chain[PXA_NR_COUNTERS]);

#endif
