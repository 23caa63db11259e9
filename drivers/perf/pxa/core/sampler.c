// SPDX-License-Identifier: GPL-2.0
/* Which events share a sampler, and for how long it lives. */
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "core.h"

static LIST_HEAD(estimates);
static DEFINE_MUTEX(estimates_lock);

/*
 * To watch a process, a tool opens an event on each thread, and one for each mode. A thread may
 * be too brief to learn a mean of its own, so these share a sampler as inherited copies do.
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
	if (state->kind == PXA_ESTIMATE)
		list_add(&sampler->node, &estimates);
	sampler->type = state->signal.type;
	sampler->opener = current->tgid;
	sampler->target = target;
	sampler->privileged = pxa_caller_is_privileged();

	local_irq_disable();
	pxa_sampling_restart(state);
	/*
	 * A thread of another process may be shorter than a fixed period, so it starts anywhere in
	 * one. A program that profiles itself, or the whole system, may count on its first sample.
	 */
	if (target && target != current->tgid)
		sampler->head_start = pxa_random_below(sampler->min_period);
	sampler->left -= sampler->head_start;
	local_irq_enable();
	return 0;
}

int pxa_sampler_get(struct pxa_core_event *state)
{
	struct perf_event *event = state->event;
	pid_t target = event->hw.target ? event->hw.target->tgid : 0;
	int err = 0;

	/* PERF_EVENT_IOC_PERIOD zeroes this, and we have no other use for it. */
	local64_set(&event->hw.period_left, 1);

	mutex_lock(&estimates_lock);
	if (event->parent)
		state->sampler = ((struct pxa_core_event *)event->parent->pmu_private)->sampler;
	else if (state->kind == PXA_ESTIMATE)
		state->sampler = find_estimate(state->signal.type, target);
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
