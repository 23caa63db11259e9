// SPDX-License-Identifier: GPL-2.0
/* Allocation of samplers, and the rules for which events share one. */
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "core.h"

static LIST_HEAD(estimates);
static DEFINE_MUTEX(estimates_lock);

/*
 * To watch a process, a tool opens an event for each thread and each mode. A thread may be too
 * short-lived to build up a mean of its own, so all of one tool's estimates of the same event type
 * in the same process share a sampler, as inherited events do.
 */
static struct pxa_sampler *find_estimate(const struct pxa_core_event_type *type, pid_t target)
{
	struct pxa_sampler *sampler;

	list_for_each_entry(sampler, &estimates, node)
		if (sampler->type == type && sampler->target == target &&
		    sampler->opener == current->tgid)
			return sampler;
	return NULL;
}

static int new_sampler(struct pxa_core_event *state, pid_t target)
{
	struct pxa_sampler *sampler = kzalloc(sizeof(*sampler), GFP_KERNEL);

	if (!sampler)
		return -ENOMEM;
	state->sampler = sampler;
	kref_init(&sampler->users);
	INIT_LIST_HEAD(&sampler->node);
	if (state->kind == PXA_KIND_ESTIMATE)
		list_add(&sampler->node, &estimates);
	sampler->type = state->evtsel.type;
	sampler->opener = current->tgid;
	sampler->target = target;
	sampler->privileged = pxa_caller_is_privileged();

	local_irq_disable();
	pxa_sampling_restart(state);
	/*
	 * A thread of another process may exit before one fixed period has passed, and would never
	 * be sampled. So shorten the first period by a random amount. A program that profiles
	 * itself, or the whole system, may rely on its first period being exact.
	 */
	if (target && target != current->tgid)
		sampler->first_offset = pxa_random_below(sampler->min_period);
	sampler->period_left -= sampler->first_offset;
	local_irq_enable();
	return 0;
}

/**
 * pxa_sampler_get() - give a new event a sampler, which is shared where possible
 * @state: a sampling event or an estimate
 *
 * Return: 0, or -ENOMEM.
 */
int pxa_sampler_get(struct pxa_core_event *state)
{
	struct perf_event *event = state->event;
	pid_t target = event->hw.target ? event->hw.target->tgid : 0;
	int err = 0;

	/*
	 * The driver uses hw.period_left only as a flag: PERF_EVENT_IOC_PERIOD zeroes it, which
	 * tells pxa_sampling_start() that the period has changed.
	 */
	local64_set(&event->hw.period_left, 1);

	mutex_lock(&estimates_lock);
	if (event->parent)
		state->sampler = ((struct pxa_core_event *)event->parent->pmu_private)->sampler;
	else if (state->kind == PXA_KIND_ESTIMATE)
		state->sampler = find_estimate(state->evtsel.type, target);
	if (state->sampler)
		kref_get(&state->sampler->users);
	else
		err = new_sampler(state, target);
	mutex_unlock(&estimates_lock);
	return err;
}

static void free_sampler(struct kref *users)
{
	struct pxa_sampler *sampler = container_of(users, struct pxa_sampler, users);

	list_del(&sampler->node);
	kfree(sampler);
}

void pxa_sampler_put(struct pxa_core_event *state)
{
	if (!state->sampler)
		return;
	mutex_lock(&estimates_lock);
	kref_put(&state->sampler->users, free_sampler);
	mutex_unlock(&estimates_lock);
}
