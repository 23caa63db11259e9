// SPDX-License-Identifier: GPL-2.0
/*
 * Which causes stand out, and whose they are. A cause is named if it takes a tenth of the cycles
 * and stands clear of its margin. The counters see a stall but not its owner, so:
 *
 * - As much of it as refilling the caches after each switch can cost goes to the switches.
 * - A function is blamed only for as much of it as cannot fit into all the other code.
 */
#include <math.h>

#include "explain.h"

/* A function is listed under a cause or a callee if it has this fraction of that one's weight. */
#define LEAST_PART	0.02
/* The refills' relative margin: a large program has some of those misses without any switch. */
#define REFILL_MARGIN	0.25

struct facts {
	const struct scope *scope;
	const struct figures *figures;
	const struct profile *profile;
	double sampled_cycles, samples;
	double refill_share, refill_margin;
	double least_share;		/* of a cause that is named */
};

static double value_named(const struct facts *facts, const char *name)
{
	return figure_named(facts->figures, name)->value;
}

/* NAN if the samples are too few. */
static double share_of(const struct facts *facts, uint64_t works)
{
	if (facts->samples < LEAST_SAMPLES)
		return NAN;
	return 100 * profile_cycles(facts->profile, works) / facts->sampled_cycles;
}

static struct finding stall_finding(const struct cause *cause, struct facts *facts)
{
	double switches = fmax(value_named(facts, "context_switches"), 0), refill;
	struct finding finding = { cause };

	for (int i = 0; i < ARRAY_SIZE(cause->metrics) && cause->metrics[i]; i++) {
		const struct figure *figure = figure_named(facts->figures, cause->metrics[i]);

		finding.share = clamped(finding.share + figure->value, 0, 100);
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

static bool needs_root(const struct cause *cause, const struct facts *facts)
{
	return facts->scope->user_only && cause->works & KERNEL_WORKS;
}

/*
 * The cache refills are spread over all the samples, so each kind of work loses its part of them to
 * context_switch.
 */
static struct finding work_finding(const struct cause *cause, const struct facts *facts)
{
	const struct figures *figures = facts->figures;
	double share = needs_root(cause, facts) ? NAN : share_of(facts, cause->works);
	/* perf's own work is left out of the shares, except where the kernel has no symbols. */
	double added = fmin(added_work_margin(figures->added_in_kernel, share,
					      cause->works & KERNEL_WORKS),
			    share_of(facts, BIT_ULL(UNNAMED_KERNEL)));
	/* Tracing runs with interrupts off, so its samples look like the rest of a switch. */
	double traced = added_work_margin(figures->added_in_switches, share,
					  cause->works & BIT_ULL(SWITCH));
	double refill_share = fmin(facts->refill_share, 100);
	struct finding finding = {
		cause, share * (1 - refill_share / 100),
		hypot(sampled_margin(share, facts->samples), fmax(added + traced, LEAST_MARGIN)),
	};

	if (cause->works & BIT_ULL(SWITCH)) {
		finding.share += refill_share;
		finding.margin = hypot(hypot(finding.margin, facts->refill_margin),
				       REFILL_MARGIN * refill_share);
	}
	return finding;
}

/*
 * Each function's share is its weight times @scale, plus @offset. Its callers divide that share as
 * they divide its weight.
 */
static struct hotspots hotspots_of(const struct profile *profile, struct ranking ranking,
				   double scale, double offset)
{
	struct hotspots hotspots = { .count = ranking.count };

	for (int i = 0; i < ranking.count; i++) {
		double weight = ranking.top[i].weight, share = weight * scale + offset;
		struct ranking callers = rank_callers(profile, &ranking, i, LEAST_PART * weight);
		struct hotspot *hotspot = &hotspots.of[i];

		hotspot->site = (struct site){ ranking.top[i].blame, share };
		hotspot->nr_callers = callers.count;
		for (int n = 0; n < callers.count; n++)
			hotspot->callers[n] = (struct site){
				callers.top[n].blame, share * callers.top[n].weight / weight,
			};
	}
	return hotspots;
}

static void explain_work(struct finding *finding, const struct facts *facts)
{
	uint64_t works = finding->cause->works;
	double cycles = profile_cycles(facts->profile, works);
	struct ranking sites = rank_call_sites(facts->profile, works, LEAST_PART * cycles);
	int largest = __builtin_ctzll(works);

	finding->where = hotspots_of(facts->profile, sites, finding->share / cycles, 0);
	while (works) {
		int work = take_bit(&works);

		if (facts->profile->cycles[work] > facts->profile->cycles[largest])
			largest = work;
	}
	finding->advice = advice_for_work[largest];
	finding->perf_options = finding->cause->perf_options;
}

static void explain_stall(struct finding *finding, const struct facts *facts)
{
	const struct cause *cause = finding->cause;
	uint64_t others = KERNEL_WORKS | BIT_ULL(MEASURING) |
			  (cause->spares_helpers ? 0 : HELPER_WORKS);
	/* The share of the cycles in which the code that can have this stall does not stall. */
	double unstalled = fmax(share_of(facts, PROGRAM_WORKS | others) - finding->share, 0);
	double scale = 100 / facts->sampled_cycles;
	struct ranking own = {};

	if (facts->samples >= LEAST_SAMPLES)
		own = rank_own_functions(facts->profile, (unstalled + finding->margin) / scale);
	finding->where = hotspots_of(facts->profile, own, scale, -unstalled);
	finding->advice = cause->advice;
	if (finding->share <= share_of(facts, others))
		finding->advice = cause->spares_helpers ?
			"This may all lie in the kernel, so see to that first." :
			"This may all lie in the kernel or the helpers, so see to those first.";
	finding->perf_options = facts->scope->chip.samples_from_a_timer ? CYCLE_PROFILE :
									  cause->perf_options;
}

/* Whether part of the cause could lie in code that we could not name, or did not sample. */
static bool may_be_hidden(const struct cause *cause, const struct diagnosis *diagnosis,
			  const struct facts *facts)
{
	if (facts->figures->has_lost_a_task)
		return true;
	if (cause->works && facts->figures->unsampled >= LEAST_SHARE)
		return true;
	return share_of(facts, cause->hidden_by) >= LEAST_SHARE ||
	       (diagnosis->unidentified >= LEAST_SHARE &&
		share_of(facts, cause->hidden_by) >= LEAST_MARGIN);
}

static void consider(struct diagnosis *diagnosis, struct finding finding, const struct facts *facts)
{
	const struct cause *cause = finding.cause;
	bool is_large = finding.share >= facts->least_share;
	bool is_unmeasured = isnan(finding.share) || may_be_hidden(cause, diagnosis, facts) ||
			     (is_large && finding.share <= finding.margin);
	int at = diagnosis->nr_findings;

	/* The program ran for too little of the time for any cause to matter. */
	if (facts->least_share > 100 && !facts->figures->has_lost_a_task)
		return;
	if (is_unmeasured)
		diagnosis->unmeasured |= BIT_ULL(cause - causes);
	if (is_unmeasured && !needs_root(cause, facts))
		diagnosis->is_complete = false;
	if (!is_large || finding.share <= finding.margin)
		return;

	finding.count = cause->count ? *figure_named(facts->figures, cause->count) :
				       (struct figure){ NAN, NAN };
	if (cause->works)
		explain_work(&finding, facts);
	else
		explain_stall(&finding, facts);

	for (; at && diagnosis->findings[at - 1].share < finding.share; at--)
		diagnosis->findings[at] = diagnosis->findings[at - 1];
	diagnosis->findings[at] = finding;
	diagnosis->nr_findings++;
}

static bool is_shut_out(const struct cause *cause, const struct figures *figures)
{
	uint64_t needed = metrics_called(cause->metrics[0] ?: "kernel_share") |
			  metrics_called(cause->metrics[1] ?: "");

	return needed & figures->shut_out;
}

static void find_hottest(struct diagnosis *diagnosis, const struct facts *facts)
{
	struct ranking hottest = rank_hottest(facts->profile, LEAST_PART * facts->sampled_cycles);

	diagnosis->hottest = hotspots_of(facts->profile, hottest, 100 / facts->sampled_cycles, 0);
}

static void find_waits(struct diagnosis *diagnosis, const struct profile *profile)
{
	const struct waiting *waiting = &diagnosis->waiting;
	struct ranking waits;

	if (waiting->blocked < LEAST_MARGIN)
		return;
	waits = rank_waits(profile, LEAST_PART * waiting->blocked / waiting->blocked_scale);
	diagnosis->waits = hotspots_of(profile, waits, waiting->blocked_scale, 0);
}

/* Of a program that mostly waits, a cause is named only if it is a tenth of the elapsed time. */
static void diagnose_waiting(struct diagnosis *diagnosis, struct facts *facts,
			     struct profile *profile)
{
	const struct waiting *waiting = &diagnosis->waiting;

	divide_waiting(&diagnosis->waiting, facts->figures->waiting, profile);
	if (waiting->blocked >= LEAST_MARGIN || facts->scope->has_stacks)
		lengthen_from_others(&profile->off_cpu);
	find_waits(diagnosis, profile);
	diagnosis->is_mostly_waiting = facts->scope->has_waits && !facts->scope->system_wide &&
				       waiting->share > fmax(MOSTLY_WAITING, waiting->margin);
	facts->least_share = LEAST_SHARE;
	if (diagnosis->is_mostly_waiting)
		facts->least_share /= 1 - waiting->share / 100;
}

void diagnose(struct diagnosis *diagnosis, const struct scope *scope,
	      const struct figures *figures, struct profile *profile)
{
	struct facts facts = { scope, figures, profile };

	if (profile->on_cpu.count >= LEAST_SAMPLES)
		profile_classify(profile, scope->has_stacks && !profile->is_interval);
	facts.sampled_cycles = profile_cycles(profile, ALL_WORKS);
	facts.samples = effective_samples(&profile->kept);
	free(diagnosis->programs);
	*diagnosis = (struct diagnosis){
		.samples = facts.samples,
		.is_complete = true,
		.unread = share_of(&facts, BIT_ULL(UNREAD_CODE)),
		.unidentified = share_of(&facts, BIT_ULL(UNREAD_CODE) | BIT_ULL(UNNAMED_KERNEL)),
		.stripped = share_of(&facts, BIT_ULL(STRIPPED_CODE)),
	};

	diagnose_waiting(diagnosis, &facts, profile);
	/* Do the stalls first, because they yield the refills that go to context_switch. */
	for (const struct cause *cause = causes; cause < causes + NR_CAUSES; cause++)
		if (!cause->works)
			consider(diagnosis, stall_finding(cause, &facts), &facts);
	for (const struct cause *cause = causes; cause < causes + NR_CAUSES; cause++) {
		if (cause->works)
			consider(diagnosis, work_finding(cause, &facts), &facts);
		if (is_shut_out(cause, figures))
			diagnosis->shut_out |= BIT_ULL(cause - causes);
	}
	if (facts.samples < LEAST_SAMPLES)
		return;
	find_hottest(diagnosis, &facts);
	diagnosis->nr_programs = share_by_program(&diagnosis->programs, profile);
}
