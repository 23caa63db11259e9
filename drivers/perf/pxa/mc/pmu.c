// SPDX-License-Identifier: GPL-2.0
/* perf's callbacks for pxa_mc. */
#include "mc.h"

static struct pxa_mc *to_mc(struct pmu *pmu)
{
	return container_of(pmu, struct pxa_mc, pmu);
}

static void pxa_mc_disable(struct pmu *pmu)
{
	pxa_mc_begin_batch(&to_mc(pmu)->counters);
}

static void pxa_mc_enable(struct pmu *pmu)
{
	pxa_mc_end_batch(&to_mc(pmu)->counters);
}

static void pxa_mc_start_txn(struct pmu *pmu, unsigned int flags)
{
	pxa_mc_disable(pmu);
}

static int pxa_mc_commit_txn(struct pmu *pmu)
{
	pxa_mc_enable(pmu);
	return 0;
}

static void pxa_mc_read(struct perf_event *event)
{
	if (!(event->hw.state & PERF_HES_STOPPED))
		pxa_mc_event_update(&to_mc(event->pmu)->counters, event);
}

static void pxa_mc_start(struct perf_event *event, int flags)
{
	if (!(event->hw.state & PERF_HES_STOPPED))
		return;
	event->hw.state = 0;
	pxa_mc_disable(event->pmu);
	pxa_mc_counter_start(&to_mc(event->pmu)->counters, event);
	pxa_mc_enable(event->pmu);
}

static void pxa_mc_stop(struct perf_event *event, int flags)
{
	if (event->hw.state & PERF_HES_STOPPED)
		return;
	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	pxa_mc_disable(event->pmu);
	pxa_mc_counter_stop(&to_mc(event->pmu)->counters, event);
	pxa_mc_enable(event->pmu);
}

static int pxa_mc_add(struct perf_event *event, int flags)
{
	struct pxa_mc *mc = to_mc(event->pmu);
	int idx = find_first_zero_bit(&mc->used_mask, PXA_NR_COUNTERS);

	if (idx >= PXA_NR_COUNTERS)
		return -EAGAIN;
	__set_bit(idx, &mc->used_mask);
	event->hw.idx = idx;
	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	if (flags & PERF_EF_START)
		pxa_mc_start(event, PERF_EF_RELOAD);
	perf_event_update_userpage(event);
	return 0;
}

static void pxa_mc_del(struct perf_event *event, int flags)
{
	pxa_mc_stop(event, PERF_EF_UPDATE);
	__clear_bit(event->hw.idx, &to_mc(event->pmu)->used_mask);
	perf_event_update_userpage(event);
}

/* Every counter can count every event. The key is unique, so events never share a counter. */
static struct pxa_constraint get_constraint(struct perf_event *event)
{
	return (struct pxa_constraint){ (unsigned long)event, PXA_ALL_COUNTERS };
}

static bool is_listed(const struct pxa_mc_event_type *type, u64 config)
{
	for (; type->name; type++)
		if (type->code == config)
			return true;
	return false;
}

static int pxa_mc_event_init(struct perf_event *event)
{
	const struct perf_event_attr *attr = &event->attr;

	if (attr->type != event->pmu->type)
		return -ENOENT;

	if (!is_listed(to_mc(event->pmu)->types, attr->config))
		return pxa_refuse(event, -EINVAL, "no event has this code");
	if (is_sampling_event(event))
		return pxa_refuse(event, -EINVAL, "these counters cannot sample");
	if (event->attach_state & PERF_ATTACH_TASK)
		return pxa_refuse(event, -EINVAL, "these counters are system-wide only; use -a");
	/* Allow exclude_guest: the perf tool sets it by default, and there are no guests. */
	if (attr->exclude_user || attr->exclude_kernel || attr->exclude_hv ||
	    attr->exclude_idle || attr->exclude_host)
		return pxa_refuse(event, -EINVAL, "these counters cannot exclude anything");
	return pxa_check_features(event) ?: pxa_check_group(event, get_constraint);
}

void pxa_mc_pmu_init(struct pxa_mc *mc, const struct pxa_mc_event_type *types)
{
	struct pmu *pmu = &mc->pmu;

	mc->types = types;
	pmu->task_ctx_nr = perf_invalid_context;
	pmu->event_init = pxa_mc_event_init;
	pmu->pmu_disable = pxa_mc_disable;
	pmu->pmu_enable = pxa_mc_enable;
	pmu->start_txn = pxa_mc_start_txn;
	pmu->commit_txn = pxa_mc_commit_txn;
	pmu->cancel_txn = pxa_mc_enable;
	pmu->add = pxa_mc_add;
	pmu->del = pxa_mc_del;
	pmu->start = pxa_mc_start;
	pmu->stop = pxa_mc_stop;
	pmu->read = pxa_mc_read;
}
