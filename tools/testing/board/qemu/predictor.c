// SPDX-License-Identifier: GPL-2.0
/* A branch predictor of two-bit counters. It predicts directions, not targets. */
#include "pxa168.h"

#include "exec/helper-proto.h"

#define MISPREDICT_CYCLES	5
#define CONDITION_ALWAYS	14

static uint8_t confidence[2048];	/* 0 to 3; 2 and 3 predict "taken" */

static bool condition_holds(CPUARMState *env, uint32_t condition)
{
	bool n = env->NF >> 31, v = env->VF >> 31, z = !env->ZF, c = env->CF;
	bool holds[] = { z, c, n, v, c && !z, n == v, !z && n == v };

	/* An odd condition is the opposite of the one before it. */
	return holds[condition / 2] ^ (condition & 1);
}

void HELPER(pxa168_branch)(CPUARMState *env, uint32_t address, uint32_t condition)
{
	bool taken = true, predicted = true;

	if (condition < CONDITION_ALWAYS) {
		uint8_t *state = &confidence[address / 4 % ARRAY_SIZE(confidence)];

		taken = condition_holds(env, condition);
		predicted = *state >= 2;
		*state = taken ? MIN(*state + 1, 3) : MAX(*state - 1, 0);
	}

	tally(SIG_branch_retired, 1);
	tally(SIG_branch_taken, taken);
	if (taken == predicted) {
		tally(SIG_branch_predicted, 1);
	} else {
		tally(SIG_branch_mispredicted, 1);
		stall(MISPREDICT_CYCLES);
	}
}
