/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RANDOM_H
#define RANDOM_H

#include <stdlib.h>

#include "common.h"

static inline int below(int limit)
{
	return lrand48() % limit;
}

static inline bool one_in(int n)
{
	return !below(n);
}

/* Takes "SEED ROUNDS", and returns the rounds. */
static inline long start_rounds(int argc, char **argv)
{
	if (argc != 3)
		errx(EXIT_USAGE, "give a seed and a number of rounds");
	srand48(strtol(argv[1], NULL, 10));
	return strtol(argv[2], NULL, 10);
}

#endif
