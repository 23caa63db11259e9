// SPDX-License-Identifier: GPL-2.0
/*
 * change-properties SEED ROUNDS. Each round draws two series of runs from normal distributions
 * whose means are known. The confidence interval must miss the true difference about one time in
 * twenty, however the runs and the deviations are divided between the sides.
 */
#include <math.h>

#include "compare/compare.h"
#include "random.h"

struct side {
	int runs;
	double mean, stddev;
};

/* By the Box-Muller transform. */
static double normal(void)
{
	double a = (below(1 << 30) + 1.0) / (1 << 30), b = (double)below(1 << 30) / (1 << 30);

	return sqrt(-2 * log(a)) * cos(2 * M_PI * b);
}

static struct figure draw(struct side side)
{
	struct series series = {};

	for (int run = 0; run < side.runs; run++)
		series_add(&series, side.mean + side.stddev * normal());
	return (struct figure){
		series.mean, .stddev = sqrt(series.squares / (side.runs - 1)), .runs = side.runs,
	};
}

int main(int argc, char **argv)
{
	static const struct side pairs[][2] = {
		{ { 5, 1e6, 1e4 }, { 5, 1e6, 1e4 } },
		{ { 100, 1e6, 9e4 }, { 100, 1.12e6, 9e4 } },
		{ { 30, 1e6, 1e3 }, { 6, 2e6, 1e5 } },
		{ { 2, 1e6, 1e4 }, { 1, 1e6, 1e4 } },
		{ { 1, 1e6, 1e4 }, { 4, 1e6, 1e4 } },
		{ { 1, 1e6, 1e4 }, { 7, 1e6, 1e4 } },
	};
	int cycles = metric_named("cycles"), status = 0;
	long rounds = start_rounds(argc, argv);
	static struct baseline baseline;
	static struct figures figures;

	for (int pair = 0; pair < ARRAY_SIZE(pairs); pair++) {
		/* Four deviations of a binomial count, and Welch's own error at five runs. */
		double allowed = 400 * sqrt(0.05 * 0.95 / rounds) + 1, missed = 0;

		for (long round = 0; round < rounds; round++) {
			double truth = pairs[pair][1].mean - pairs[pair][0].mean;
			struct change change;

			baseline.of[cycles] = draw(pairs[pair][0]);
			figures.of[cycles] = draw(pairs[pair][1]);
			change = change_of(&baseline, &figures, cycles);
			if (!(fabs(change.difference - truth) <= change.margin))
				missed += 100.0 / rounds;
		}
		printf("%d and %d runs: %.1f%% missed\n", pairs[pair][0].runs, pairs[pair][1].runs,
		       missed);
		status |= fabs(missed - 5) > allowed;
	}
	return status;
}
