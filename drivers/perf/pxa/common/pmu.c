// SPDX-License-Identifier: GPL-2.0
/* Registration, and the checks that both PMUs make when an event is opened. */
#include <linux/module.h>

#include "pmu.h"

static void release_block(void *pmu)
{
	memset(pmu, 0, sizeof(struct pmu));
}

/* The first step of a probe, before any register is touched. The chip has one of each block. */
int pxa_claim_block(struct device *dev, struct pmu *pmu)
{
	int err = pxa_check_chip(dev);

	if (err)
		return err;
	if (pmu->event_init)
		return dev_err_probe(dev, -EBUSY, "another node already describes this block\n");
	return devm_add_action_or_reset(dev, release_block, pmu);
}

static void unregister_pmu(void *pmu)
{
	/* The perf core leaves this timer armed past the last event, and then frees it. */
	hrtimer_cancel(pxa_multiplex_timer(pmu));
	perf_pmu_unregister(pmu);
}

int pxa_pmu_register(struct device *dev, struct pmu *pmu, const char *name)
{
	int err;

	/* Unregistering does not revoke events, so each one must hold the module. */
	pmu->module = THIS_MODULE;
	err = perf_pmu_register(pmu, name, -1);
	if (err)
		return dev_err_probe(dev, err, "cannot register the PMU\n");
	return devm_add_action_or_reset(dev, unregister_pmu, pmu);
}

int pxa_check_features(struct perf_event *event)
{
	if (pxa_has_extra_config(&event->attr))
		return pxa_refuse(event, -EINVAL, "stray bits in config1 or beyond");
	if (event->attr.precise_ip)
		return pxa_refuse(event, -EOPNOTSUPP, "the hardware has no precise sampling");
	if (has_branch_stack(event))
		return pxa_refuse(event, -EOPNOTSUPP, "the hardware records no branch stack");
	return 0;
}

static int try_member(struct perf_event *event, struct perf_event *member, u8 *allowed,
		      u8 (*counters_for)(struct perf_event *))
{
	u8 chain[PXA_NR_COUNTERS];

	if (is_software_event(member))
		return 0;
	if (member->pmu != event->pmu)
		return pxa_refuse(event, -EINVAL, "cannot share a group with an event of %s",
				  member->pmu->name);
	if (!pxa_schedule(allowed, counters_for(member), chain))
		return pxa_refuse(event, -EINVAL, "its group does not fit the counters");
	return 0;
}

/* Disabled members count too: a group that cannot run once enabled is no use. */
int pxa_check_group(struct perf_event *event, u8 (*counters_for)(struct perf_event *))
{
	struct perf_event *leader = event->group_leader, *sibling;
	u8 allowed[PXA_NR_COUNTERS] = {};
	int err;

	if (leader == event)
		return 0;

	err = try_member(event, leader, allowed, counters_for);
	if (err)
		return err;
	for_each_sibling_event(sibling, leader) {
		err = try_member(event, sibling, allowed, counters_for);
		if (err)
			return err;
	}
	return try_member(event, event, allowed, counters_for);
}
