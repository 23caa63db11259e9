// SPDX-License-Identifier: GPL-2.0
/* What can make a program slow, and which of those stand out. */
#include <math.h>

#include "causes.h"
#include "formula.h"
#include "metrics.h"

#define LEAST_SHARE	10

static const struct cause causes[NR_CAUSES] = {
	{ "kernel", { "kernel_share" }, "-g -e cycles:k",
	  "running in the kernel",
	  "Make fewer and larger system calls, and reuse memory and processes." },
	{ "tlb", { "tlb_stall" }, "-e tlb_miss",
	  "waiting for address translation",
	  "Keep what is used together on the same 4 KiB pages, and avoid long strides." },
	{ "dcache", { "dcache_read_stall", "dcache_write_stall" }, "-e dcache_read_miss",
	  "waiting for data",
	  "Make the data smaller, or work on it in blocks that fit the cache." },
	{ "icache", { "icache_stall" }, "-e icache_read_miss",
	  "waiting for instructions",
	  "Make the hot code smaller: try -Os or -mthumb, and inline and unroll less." },
	{ "branch", { "branch_stall" }, "-e branch_mispredicted",
	  "lost to mispredicted branches",
	  "Sort the data, or replace unpredictable branches with arithmetic or tables." },
	{ "write_buffer", { "wb_stall" }, "-e wb_full",
	  "waiting for writes to memory",
	  "Write less, write in address order, and reuse buffers that are in the cache." },
};

uint64_t metrics_of_causes(void)
{
	uint64_t found = 0;

	for (int i = 0; i < NR_CAUSES; i++)
		for (int j = 0; j < ARRAY_SIZE(causes[i].metrics) && causes[i].metrics[j]; j++)
			found |= BIT_ULL(metric_named(causes[i].metrics[j]));
	return found;
}

static struct finding weigh(const struct cause *cause, const struct figures *figures)
{
	struct finding finding = { cause };

	for (int i = 0; i < ARRAY_SIZE(cause->metrics) && cause->metrics[i]; i++) {
		int metric = metric_named(cause->metrics[i]);

		finding.share += figures->starved & BIT_ULL(metric) ? NAN :
				 figures->of[metric].value;
		finding.is_estimate |= !!metrics[metric].estimate;
	}
	return finding;
}

static void insert(struct diagnosis *diagnosis, struct finding finding)
{
	int place = diagnosis->nr_findings++;

	for (; place && diagnosis->findings[place - 1].share < finding.share; place--)
		diagnosis->findings[place] = diagnosis->findings[place - 1];
	diagnosis->findings[place] = finding;
}

static bool needs_both_modes(const struct cause *cause)
{
	return formula_uses(metric_named(cause->metrics[0]))->events & sampled_events();
}

void diagnose(struct diagnosis *diagnosis, const struct figures *figures, bool user_only)
{
	*diagnosis = (struct diagnosis){};
	/* Each share would come from a different moment, such as the program's loading. */
	if (figures->too_short)
		return;

	diagnosis->is_complete = true;
	for (int i = 0; i < NR_CAUSES; i++) {
		struct finding finding = weigh(&causes[i], figures);

		if (finding.share >= LEAST_SHARE)
			insert(diagnosis, finding);
		else if (isnan(finding.share) && !(user_only && needs_both_modes(&causes[i])))
			diagnosis->is_complete = false;
	}
}
