// SPDX-License-Identifier: GPL-2.0
/* Narrows the metrics to those that the chip has and the kernel allows. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "plan.h"

#define REASON_SIZE	256

static uint64_t events_used_by(uint64_t some_metrics)
{
	uint64_t used = 0;

	while (some_metrics)
		used |= formula_uses(take_bit(&some_metrics))->events;
	return used | cycles_event();
}

static bool is_denial(int error)
{
	return error == EACCES || error == EPERM;
}

static void explain_denial(char *reason, enum pmu pmu, bool system_wide)
{
	long level = kernel_setting("perf_event_paranoid"), needed = system_wide ? 0 : 1;

	if (level > needed)
		snprintf(reason, REASON_SIZE,
			 "no permission for %s: be root, or lower kernel.perf_event_paranoid from %ld to %ld",
			 pmu_names[pmu], level, needed);
	else
		snprintf(reason, REASON_SIZE,
			 "no permission for %s: a security policy forbids perf_event_open()",
			 pmu_names[pmu]);
}

/* Returns whether something keeps this user from the PMU, and puts it in @reason. */
static bool pmu_is_unusable(const struct scope *scope, enum pmu pmu, bool system_wide, char *reason)
{
	uint64_t candidates = scope->chip.events & events_of_pmu(pmu);

	if (!scope->chip.has_pmu[pmu]) {
		if (driver_is_loaded())
			snprintf(reason, REASON_SIZE,
				 "pxa_pmu is loaded but has no %s; dmesg says why", pmu_names[pmu]);
		else
			snprintf(reason, REASON_SIZE,
				 "the pxa_pmu module is not loaded; try 'modprobe pxa_pmu' or 'insmod pxa_pmu.ko'");
		return true;
	}
	if (!candidates ||
	    !is_denial(try_to_count(&scope->chip, candidates & -candidates, system_wide, false)))
		return false;
	explain_denial(reason, pmu, system_wide);
	return true;
}

/*
 * Without access to the kernel, user-mode cycles can still be sampled. Other events can be limited
 * to user mode only with the driver's estimate_modes.
 */
static void narrow_to_user_mode(struct scope *scope, const struct options *options,
				const char *reason)
{
	uint64_t others = scope->chip.events & events_of_pmu(PMU_CORE) & ~sampled_events() &
			  ~cycles_event();
	uint64_t lost = metrics_using(sampled_events()) | metrics_called("context_switches");
	uint64_t needy = scope->metrics & metrics_using(others | cycles_event()) & ~lost;
	bool estimates = try_to_count(&scope->chip, cycles_event(), false, true) != EOPNOTSUPP;

	if (try_to_sample_user_mode(&scope->chip))
		errx(EXIT_TROUBLE, "%s", reason);
	if (!estimates) {
		scope->has_profile |= !!(scope->metrics & metrics_called("cycles"));
		lost |= metrics_using(others);
	}
	if (!scope->has_profile && needy && has_all(lost, needy))
		errx(EXIT_TROUBLE, "%s, or load pxa_pmu with estimate_modes=1 to count user mode",
		     reason);

	/* The default text report says this itself, and must fit on one screen. */
	if (options->format != FORMAT_TEXT || options->metrics)
		warnx("counting user mode only: %s", reason);
	if (options->metrics && needy & lost)
		warnx("leaving out metrics that need pxa_pmu loaded with estimate_modes=1");
	scope->metrics &= ~lost;
	scope->user_only = true;
}

static void check_core(struct scope *scope, const struct options *options)
{
	char reason[REASON_SIZE];

	if (!(scope->has_profile || scope->metrics & metrics_using(~events_of_pmu(PMU_MC))) ||
	    !pmu_is_unusable(scope, PMU_CORE, options->system_wide, reason))
		return;
	if (!scope->chip.has_pmu[PMU_CORE] || options->system_wide)
		errx(EXIT_TROUBLE, "%s", reason);
	narrow_to_user_mode(scope, options, reason);
}

static void check_memory_controller(struct scope *scope, const struct options *options,
				    bool by_name)
{
	uint64_t dram = scope->metrics & metrics_using(events_of_pmu(PMU_MC));
	char reason[REASON_SIZE];

	if (!dram || (!scope->chip.has_pmu[PMU_MC] && strcmp(chip_name(), "pxa168")))
		return;
	if (!pmu_is_unusable(scope, PMU_MC, true, reason))
		return;
	if (by_name)
		errx(EXIT_TROUBLE, "%s", reason);
	if (!scope->user_only)
		warnx("leaving out dram: %s", reason);
	scope->metrics &= ~dram;
}

static void leave_out_what_the_chip_lacks(struct scope *scope, bool by_name)
{
	uint64_t lacking = scope->metrics & metrics_using(~scope->chip.events);

	scope->metrics &= ~lacking;
	while (by_name && lacking) {
		int metric = take_bit(&lacking);
		uint64_t missing = formula_uses(metric)->events & ~scope->chip.events;

		warnx("leaving out %s: this chip has no %s", metrics[metric].name,
		      events[take_bit(&missing)].sysfs_name);
	}
}

void scope_find(struct scope *scope, const struct options *options, uint64_t wanted_metrics)
{
	bool by_name = options->metrics && !options->all_metrics;

	scope->metrics = wanted_metrics;
	scope->system_wide = options->system_wide;
	scope->has_stacks = options->html || options->folded;
	scope->has_waits = scope->has_stacks || wanted_metrics & metrics_called("waiting");
	scope->has_profile = scope->has_waits || wanted_metrics & metrics_using(sampled_events());
	chip_describe(&scope->chip, events_used_by(scope->metrics));
	check_core(scope, options);
	check_memory_controller(scope, options, by_name);
	leave_out_what_the_chip_lacks(scope, by_name);
	if (!scope->metrics && !scope->has_profile)
		errx(EXIT_TROUBLE, "none of these metrics can be measured here");
}

bool scope_is_user_only(const struct scope *scope, int metric)
{
	return scope->user_only && formula_uses(metric)->events & ~events_of_pmu(PMU_MC);
}
