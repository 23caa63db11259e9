// SPDX-License-Identifier: GPL-2.0
/* Registration, and the checks that both PMUs make when an event is opened. */
#include <linux/device.h>
#include <linux/module.h>

#include "common.h"
#include "module/compat.h"

/* perf's default is a tick. At HZ=100, a short program is over before each event has a turn. */
#define MULTIPLEX_INTERVAL_MS	1

static void release_block(void *pmu)
{
	memset(pmu, 0, sizeof(struct pmu));
}

/* Call it before any register is touched. A chip has one of each block. */
int pxa_claim_block(struct device *dev, struct pmu *pmu)
{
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
	pmu->hrtimer_interval_ms = MULTIPLEX_INTERVAL_MS;
	pxa_set_pmu_parent(pmu, dev);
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

static int try_member(struct perf_event *event, struct perf_event *member, struct pxa_slot **slots,
		      struct pxa_request (*request_of)(struct perf_event *))
{
	struct pxa_request request;
	int idx;

	if (is_software_event(member))
		return 0;
	if (member->pmu != event->pmu)
		return pxa_refuse(event, -EINVAL, "cannot share a group with an event of %s",
				  member->pmu->name);

	request = request_of(member);
	idx = pxa_place(slots, &request);
	if (idx < 0)
		return pxa_refuse(event, -EINVAL, "its group does not fit the counters");
	slots[idx]->users++;
	return 0;
}

/* Disabled members count too: a group that cannot run once enabled is no use. */
int pxa_check_group(struct perf_event *event,
		    struct pxa_request (*request_of)(struct perf_event *))
{
	struct pxa_slot scratch[PXA_MAX_COUNTERS] = {}, *slots[PXA_MAX_COUNTERS];
	struct perf_event *leader = event->group_leader, *sibling;
	int err;

	if (leader == event)
		return 0;
	for (int idx = 0; idx < PXA_MAX_COUNTERS; idx++)
		slots[idx] = &scratch[idx];

	err = try_member(event, leader, slots, request_of);
	if (err)
		return err;
	for_each_sibling_event(sibling, leader) {
		err = try_member(event, sibling, slots, request_of);
		if (err)
			return err;
	}
	return try_member(event, event, slots, request_of);
}
