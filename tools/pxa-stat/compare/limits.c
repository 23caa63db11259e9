// SPDX-License-Identifier: GPL-2.0
/* The regression gate. Whatever keeps a limit from being judged is an error, and never a pass. */
#include <math.h>

#include "compare.h"

void limits_check(const struct options *options, const struct baseline *baseline,
		  const struct scope *scope)
{
	for (int i = 0; i < options->nr_limits; i++) {
		int metric = options->limits[i].metric;
		const char *name = metrics[metric].name;

		if (isnan(baseline->of[metric].value))
			errx(EXIT_USAGE, "--limit needs %s, but %s has no figure for it", name,
			     options->baseline);
		if (baseline->of[metric].outlier)
			errx(EXIT_USAGE,
			     "%s cannot be a limit's baseline: in %s, its run %d lay far from the others; save it again with --warmup 1",
			     options->baseline, name, baseline->of[metric].outlier);
		if (!(scope->metrics & BIT_ULL(metric)))
			errx(EXIT_TROUBLE, "--limit needs %s, which cannot be measured here", name);
	}
}

enum verdict limit_verdict(const struct limit *limit, const struct baseline *baseline,
			   const struct figures *figures)
{
	double difference = change_of(baseline, figures, limit->metric).difference;
	double allowed = limit->percent * fabs(baseline->of[limit->metric].value) / 100;

	if (isnan(difference) || figures->has_lost_a_task || figures->was_interrupted)
		return NOT_MEASURED;
	if (signbit(limit->percent) ? difference < allowed : difference > allowed)
		return PAST_LIMIT;
	return WITHIN_LIMIT;
}

enum verdict worst_verdict(const struct options *options, const struct baseline *baseline,
			   const struct figures *figures)
{
	enum verdict worst = WITHIN_LIMIT;

	for (int i = 0; i < options->nr_limits; i++)
		worst = max_u64(worst, limit_verdict(&options->limits[i], baseline, figures));
	return worst;
}
