// SPDX-License-Identifier: GPL-2.0
/* Registration, and the checks that both PMUs make when an event is opened. */
#include <linux/device.h>
#include <linux/module.h>

#include "common.h"
#include "module/compat.h"

/*
 * The perf core's default multiplexing interval is one tick. At HZ=100, a short program would exit
 * before each event got a time slice.
 */
#define MULTIPLEX_INTERVAL_MS	1

static void release_pmu(void *pmu)
{
	memset(pmu, 0, sizeof(struct pmu));
}

/**
 * pxa_pmu_claim() - make sure that only one device drives a PMU
 * @dev: the device that is being probed
 * @pmu: the PMU, which is cleared when @dev is unbound
 *
 * A chip has one PMU of each kind, but a faulty device tree may have two nodes for it. Call this
 * before touching any register.
 *
 * Return: 0, or a negative errno.
 */
int pxa_pmu_claim(struct device *dev, struct pmu *pmu)
{
	if (pmu->event_init)
		return dev_err_probe(dev, -EBUSY, "another node already describes this block\n");
	return devm_add_action_or_reset(dev, release_pmu, pmu);
}

static void unregister_pmu(void *pmu)
{
	/*
	 * The perf core leaves its multiplexing timer armed after the last event is gone, and
	 * perf_pmu_unregister() frees the timer without cancelling it.
	 */
	hrtimer_cancel(pxa_multiplex_timer(pmu));
	perf_pmu_unregister(pmu);
}

/**
 * pxa_pmu_register() - register a PMU with the perf core until its device is unbound
 * @dev: the PMU's device
 * @pmu: the PMU, with its callbacks set
 * @name: its name in sysfs
 *
 * Return: 0, or a negative errno.
 */
int pxa_pmu_register(struct device *dev, struct pmu *pmu, const char *name)
{
	int err;

	/* Unregistering a PMU does not revoke its events, so each event must hold the module. */
	pmu->module = THIS_MODULE;
	pmu->hrtimer_interval_ms = MULTIPLEX_INTERVAL_MS;
	pxa_set_pmu_parent(pmu, dev);
	err = perf_pmu_register(pmu, name, -1);
	if (err)
		return dev_err_probe(dev, err, "cannot register the PMU\n");
	return devm_add_action_or_reset(dev, unregister_pmu, pmu);
}

/**
 * pxa_check_features() - refuse the attributes that neither PMU supports
 * @event: the event that is being opened
 *
 * Return: 0, or a negative errno.
 */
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

static int validate_member(struct perf_event *event, struct perf_event *member,
			   struct pxa_slot **slots,
			   struct pxa_constraint (*get_constraint)(struct perf_event *))
{
	struct pxa_constraint constraint;
	int idx;

	if (is_software_event(member))
		return 0;
	if (member->pmu != event->pmu)
		return pxa_refuse(event, -EINVAL, "cannot share a group with an event of %s",
				  member->pmu->name);

	constraint = get_constraint(member);
	idx = pxa_place_event(slots, &constraint);
	if (idx < 0)
		return pxa_refuse(event, -EINVAL, "its group does not fit the counters");
	slots[idx]->users++;
	return 0;
}

/**
 * pxa_check_group() - check that an event's whole group fits the counters at once
 * @event: the event that is being opened
 * @get_constraint: returns the constraint of one of this PMU's events
 *
 * Disabled members are included, because the group could never be scheduled once they were
 * enabled.
 *
 * Return: 0, or -EINVAL.
 */
int pxa_check_group(struct perf_event *event,
		    struct pxa_constraint (*get_constraint)(struct perf_event *))
{
	struct pxa_slot scratch[PXA_MAX_COUNTERS] = {}, *slots[PXA_MAX_COUNTERS];
	struct perf_event *leader = event->group_leader, *sibling;
	int err;

	if (leader == event)
		return 0;
	for (int idx = 0; idx < PXA_MAX_COUNTERS; idx++)
		slots[idx] = &scratch[idx];

	err = validate_member(event, leader, slots, get_constraint);
	if (err)
		return err;
	for_each_sibling_event(sibling, leader) {
		err = validate_member(event, sibling, slots, get_constraint);
		if (err)
			return err;
	}
	return validate_member(event, event, slots, get_constraint);
}
