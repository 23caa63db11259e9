// SPDX-License-Identifier: GPL-2.0
/*
 * Which causes stand out, and whose they are. A cause is named if it takes a tenth of the cycles
 * and stands clear of its margin. The counters see a stall but not its owner, so:
 *
 * - As much of it as refilling the caches after each switch can cost goes to the switches.
 * - The kernel and the helpers are taken to have their part of the rest, and the program's own
 *   part must still be a tenth.
 * - A function is blamed only for as much of it as cannot fit into all the other code.
 */
#include <math.h>

#include "explain.h"

#define LEAST_SHARE	10
/* A function is listed if it has this part of what it is listed for. */
#define LEAST_PART	0.02
/* A large program would have had some of the misses that follow a switch anyway. */
#define REFILL_DOUBT	0.25

struct facts {
	const struct scope *scope;
	const struct figures *figures;
	struct profile *profile;
	double sampled_cycles, samples;
	double others_share;		/* the kernel's and the helpers'; 0 if unknown */
	double refill_share, refill_margin;
};

static double value_named(const struct facts *facts, const char *name)
{
	return figure_named(facts->figures, name)->value;
}

static struct finding weigh_stall(const struct cause *cause, struct facts *facts)
{
	double switches = fmax(value_named(facts, "context_switches"), 0), refill;
	struct finding finding = { cause };

	for (int i = 0; i < ARRAY_SIZE(cause->metrics) && cause->metrics[i]; i++) {
		const struct figure *figure = figure_named(facts->figures, cause->metrics[i]);

		finding.share += figure->value;
		finding.margin = hypot(finding.margin, figure->margin);
	}
	refill = 100 * switches * cause->refill_cycles / value_named(facts, "cycles");
	if (refill > 0 && finding.share > 0) {
		if (refill > finding.share) {
			refill = finding.share;
			facts->refill_margin = hypot(facts->refill_margin, finding.margin);
		}
		finding.share -= refill;
		facts->refill_share += refill;
	}
	return finding;
}

/* The refills lie all over the samples, so each kind of work gives up its part of them. */
static struct finding weigh_work(const struct cause *cause, const struct facts *facts)
{
	double share = 100 * facts->profile->cycles[cause->work] / facts->sampled_cycles;
	double rest = 1 - facts->refill_share / 100;
	struct finding finding = {
		cause, share * rest, hypot(sampled_margin(share, facts->samples), LEAST_MARGIN),
	};

	if (facts->samples < LEAST_SAMPLES || (facts->scope->user_only && cause->work >= SYSTEM))
		finding.share = NAN;
	if (cause->work == SWITCH) {
		finding.share += facts->refill_share;
		finding.margin = hypot(hypot(finding.margin, facts->refill_margin),
				       REFILL_DOUBT * facts->refill_share);
	}
	return finding;
}

static struct culprit *add_culprit(struct culprits *culprits, const struct function *function,
				   double share)
{
	struct culprit *culprit = &culprits->of[culprits->count++];

	*culprit = (struct culprit){ function->name, function->hottest.file, .share = share };
	return culprit;
}

static void blame(struct finding *finding, const struct facts *facts)
{
	enum work work = finding->cause->work;
	double cycles = facts->profile->cycles[work];
	struct ranking ranking;

	tally_rank(&facts->profile->blamed[work], LEAST_PART * cycles, &ranking);
	for (const struct function *top = ranking.top; top < ranking.top + ranking.count; top++) {
		double share = finding->share * top->cycles / cycles;

		if (work == OWN_WORK)
			share = finding->share - 100 * (1 - top->cycles / facts->sampled_cycles);
		if (share > (work == OWN_WORK ? finding->margin : 0))
			add_culprit(&finding->where, top, share)->line = source_line(top->hottest);
	}
}

static void consider(struct diagnosis *diagnosis, struct finding finding, const struct facts *facts)
{
	const struct cause *cause = finding.cause;
	bool is_stall = cause->work == OWN_WORK;
	double owned = finding.share * (is_stall ? 1 - facts->others_share / 100 : 1);
	int place = diagnosis->nr_findings;

	if (isnan(finding.share))
		diagnosis->unmeasured |= BIT_ULL(cause - causes);
	if (isnan(finding.share) ? is_stall || cause->work < SYSTEM || !facts->scope->user_only :
				   owned >= LEAST_SHARE && finding.share <= finding.margin)
		diagnosis->is_complete = false;
	if (!(owned >= LEAST_SHARE && finding.share > finding.margin))
		return;

	finding.count = cause->count ? value_named(facts, cause->count) : NAN;
	finding.advice = is_stall && finding.share <= facts->others_share ?
			 "This may all lie in the kernel or the helpers, so see to those first." :
			 cause->advice;
	finding.perf_options = is_stall && facts->scope->chip.samples_from_a_timer ?
			       CYCLE_PROFILE : cause->perf_options;
	blame(&finding, facts);

	for (; place && diagnosis->findings[place - 1].share < finding.share; place--)
		diagnosis->findings[place] = diagnosis->findings[place - 1];
	diagnosis->findings[place] = finding;
	diagnosis->nr_findings++;
}

static bool is_shut_out(const struct cause *cause, const struct figures *figures)
{
	uint64_t needed = metrics_called(cause->metrics[0] ?: "kernel_share") |
			  metrics_called(cause->metrics[1] ?: "");

	return needed & figures->shut_out;
}

static void find_hottest(struct culprits *hottest, const struct facts *facts)
{
	struct ranking ranking = {};

	if (facts->samples >= LEAST_SAMPLES)
		tally_rank(&facts->profile->functions, LEAST_PART * facts->sampled_cycles,
			   &ranking);
	for (const struct function *top = ranking.top; top < ranking.top + ranking.count; top++)
		add_culprit(hottest, top, 100 * top->cycles / facts->sampled_cycles);
}

void diagnose(struct diagnosis *diagnosis, const struct scope *scope,
	      const struct figures *figures, struct profile *profile)
{
	struct facts facts = {
		scope, figures, profile,
		.sampled_cycles = profile->sampled.in_user + profile->sampled.in_kernel,
		.samples = effective_samples(&profile->sampled),
	};

	*diagnosis = (struct diagnosis){ .is_complete = true };
	if (facts.samples >= LEAST_SAMPLES) {
		profile_settle(profile);
		facts.others_share = 100 * (1 - profile->cycles[OWN_WORK] / facts.sampled_cycles);
	}
	/* The stalls come first, since they give the refills. */
	for (const struct cause *cause = causes; cause < causes + NR_CAUSES; cause++)
		if (cause->work == OWN_WORK)
			consider(diagnosis, weigh_stall(cause, &facts), &facts);
	for (const struct cause *cause = causes; cause < causes + NR_CAUSES; cause++) {
		if (cause->work != OWN_WORK)
			consider(diagnosis, weigh_work(cause, &facts), &facts);
		if (is_shut_out(cause, figures))
			diagnosis->shut_out |= BIT_ULL(cause - causes);
	}
	find_hottest(&diagnosis->hottest, &facts);
}

void diagnosis_free(struct diagnosis *diagnosis)
{
	for (int i = 0; i < diagnosis->nr_findings; i++)
		for (int j = 0; j < diagnosis->findings[i].where.count; j++)
			free(diagnosis->findings[i].where.of[j].line);
}
