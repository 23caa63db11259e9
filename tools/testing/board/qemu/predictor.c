// SPDX-License-Identifier: GPL-2.0
/* A branch predictor of two-bit counters. It predicts directions, not targets. */
#include "pxa168.h"

#include "exec/helper-proto.h"

#define MISPREDICT_CYCLES	5

static uint8_t confidence[2048];	/* 0 to 3; 2 and 3 predict "taken" */

static inline void retire(bool taken, bool predicted)
{
	signal_add(SIG_branch_retired, 1);
	signal_add(SIG_branch_taken, taken);
	if (likely(taken == predicted)) {
		signal_add(SIG_branch_predicted, 1);
	} else {
		signal_add(SIG_branch_mispredicted, 1);
		if (caches_modelled)
			stall(MISPREDICT_CYCLES);
	}
}

void HELPER(pxa168_jump)(void)
{
	retire(true, true);
}

void HELPER(pxa168_branch)(uint32_t address, uint32_t taken)
{
	static const uint8_t next[4][2] = { { 0, 1 }, { 0, 2 }, { 1, 3 }, { 2, 3 } };
	uint8_t *state = &confidence[address / 4 % ARRAY_SIZE(confidence)];
	bool predicted = *state >= 2;

	*state = next[*state][taken];
	retire(taken, predicted);
}
