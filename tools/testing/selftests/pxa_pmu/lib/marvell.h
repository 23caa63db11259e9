/* SPDX-License-Identifier: GPL-2.0 */
/* The events that each chip has, and which of them fit the counters together. */
#ifndef MARVELL_H
#define MARVELL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../../../board/control.h"

enum { PMN0 = 1, PMN1 = 2, PMN2 = 4, PMN3 = 8, ANY_MC = 15 };
/* The masks of Kirkwood's L2 counters. */
enum { L2_0 = 16, L2_1 = 32, ANY_L2 = L2_0 | L2_1 };

struct row {
	uint32_t code;
	unsigned int counters;
	enum board_signal signal;
	const char *name;
	const char *arm_alias;
};

#define DISPUTED_CODE	0x400001
#define GAUGE		SIG_l2c_last_latency
/* A signal that every chip has, and that only injected pulses raise on the emulated board. */
#define QUIET_SIGNAL	SIG_biu_contended
#define NR_MC_ROWS	17
#define NR_L2_ROWS	11

/* The list of the chip under test: Mohawk's, until use_feroceon_rows(). */
extern const struct row *core_rows;
extern int nr_core_rows;
extern const struct row mc_rows[NR_MC_ROWS], l2_rows[NR_L2_ROWS];

void use_feroceon_rows(bool without_doubtful, bool with_l2);
/* Return the signal's first row, or NULL if the core lacks the signal. */
const struct row *first_row(enum board_signal signal);
/* Return the mask of counters on which the driver may put a row's event. */
unsigned int counters_for(const struct row *row);

/* The oracle: tries every placement of events with these sets of counters. */
static inline int fits(const unsigned int *counters, int events, unsigned int taken)
{
	if (!events)
		return 1;
	for (unsigned int counter = PMN0; counter <= L2_1; counter <<= 1)
		if (*counters & counter & ~taken && fits(counters + 1, events - 1, taken | counter))
			return 1;
	return 0;
}

/* The same for up to eight events, of which those that are alike need one counter only. */
static inline int fits_with_sharing(const enum board_signal *signals, const unsigned int *counters,
				    int events)
{
	unsigned int distinct[8];
	int count = 0;

	for (int i = 0, first; i < events; i++) {
		for (first = 0; signals[first] != signals[i] || counters[first] != counters[i];)
			first++;
		if (first == i)
			distinct[count++] = counters[i];
	}
	return fits(distinct, count, 0);
}

#endif
