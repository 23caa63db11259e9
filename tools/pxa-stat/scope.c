// SPDX-License-Identifier: GPL-2.0
/* Narrows the metrics to those that the chip has and the kernel allows. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "formula.h"
#include "kernel.h"
#include "metrics.h"
#include "scope.h"

#define REASON_SIZE	256

static uint64_t events_used_by(uint64_t some_metrics)
{
	uint64_t used = 0;

	while (some_metrics)
		used |= formula_uses(take_bit(&some_metrics))->events;
	return used | host_of_sampled(used);
}

static uint64_t metrics_using(const struct scope *scope, uint64_t some_events)
{
	uint64_t found = 0;

	for (int metric = 0; metric < nr_metrics; metric++)
		if (formula_uses(metric)->events & some_events)
			found |= BIT_ULL(metric);
	return found & scope->metrics;
}

/* Only a trial shows what a user with CAP_PERFMON may do. Returns 0 or an errno. */
static int try_event(const struct chip *chip, int event, bool system_wide, bool user_only)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = chip->type[events[event].pmu],
		.config = chip->config[event],
		.disabled = 1,
		.exclude_kernel = user_only,
	};
	int fd = kernel_open_event(&attr, system_wide ? -1 : 0, system_wide ? 0 : -1, -1);

	if (fd < 0)
		return errno;
	close(fd);
	return 0;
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
static bool find_obstacle(const struct scope *scope, enum pmu pmu, bool system_wide, char *reason)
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
	    !is_denial(try_event(&scope->chip, take_bit(&candidates), system_wide, false)))
		return false;
	explain_denial(reason, pmu, system_wide);
	return true;
}

/* The driver counts user mode alone only when it is set up to, and then perhaps only cycles. */
static void narrow_to_user_mode(struct scope *scope, const char *reason)
{
	uint64_t core = scope->chip.events & events_of_pmu(PMU_CORE), refused = 0;
	uint64_t untried = core & ~sampled_events();
	int error = 0;

	while (untried) {
		int event = take_bit(&untried);

		error = try_event(&scope->chip, event, false, true);
		if (error)
			refused |= BIT_ULL(event);
	}
	if (!(metrics_using(scope, core) & ~metrics_using(scope, refused | sampled_events())))
		errx(EXIT_TROUBLE, "%s%s", reason, error != EOPNOTSUPP ? "" :
		     ", or load pxa_pmu with estimate_modes=1 to count user mode");

	warnx("counting user mode only: %s", reason);
	if (refused)
		warnx("leaving out metrics that the driver cannot count in user mode alone");
	scope->metrics &= ~metrics_using(scope, refused | sampled_events());
	scope->user_only = true;
}

static void check_core(struct scope *scope, const struct options *options)
{
	char reason[REASON_SIZE];

	if (!metrics_using(scope, events_of_pmu(PMU_CORE)) ||
	    !find_obstacle(scope, PMU_CORE, options->system_wide, reason))
		return;
	if (!scope->chip.has_pmu[PMU_CORE] || options->system_wide)
		errx(EXIT_TROUBLE, "%s", reason);
	narrow_to_user_mode(scope, reason);
}

static void check_memory_controller(struct scope *scope, const struct options *options)
{
	uint64_t dram = metrics_using(scope, events_of_pmu(PMU_MC));
	char reason[REASON_SIZE];

	if (!dram || (!scope->chip.has_pmu[PMU_MC] && !chip_has_dram_counters()))
		return;
	if (!find_obstacle(scope, PMU_MC, true, reason))
		return;
	if (options->metrics)
		errx(EXIT_TROUBLE, "%s", reason);
	warnx("leaving out dram: %s", reason);
	scope->metrics &= ~dram;
}

static void leave_out_what_the_chip_lacks(struct scope *scope, const struct options *options)
{
	uint64_t lacking = metrics_using(scope, ~scope->chip.events);

	scope->metrics &= ~lacking;
	while (options->metrics && lacking) {
		int metric = take_bit(&lacking);
		uint64_t missing = formula_uses(metric)->events & ~scope->chip.events;

		warnx("leaving out %s: this chip has no %s", metrics[metric].name,
		      events[take_bit(&missing)].sysfs_name);
	}
}

void scope_find(struct scope *scope, const struct options *options)
{
	scope->metrics = options->metrics ?: all_metrics();
	chip_describe(&scope->chip, events_used_by(scope->metrics));
	check_core(scope, options);
	check_memory_controller(scope, options);
	leave_out_what_the_chip_lacks(scope, options);
	if (!scope->metrics)
		errx(EXIT_TROUBLE, "none of these metrics can be measured here");
}

bool scope_is_user_only(const struct scope *scope, int metric)
{
	return scope->user_only && formula_uses(metric)->events & events_of_pmu(PMU_CORE);
}
