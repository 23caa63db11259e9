// SPDX-License-Identifier: GPL-2.0
/* Opening a core event: what it means, and whether it can be honoured. */
#include <linux/bitfield.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "state.h"
#include "../module/overflow.h"

#define MODES_NEED "counting with :u or :k needs CONFIG_CONTEXT_TRACKING_USER_FORCE, " \
		   "CONFIG_VIRT_CPU_ACCOUNTING_GEN and CONFIG_TRACEPOINTS"

static u8 undisputed_counters(const struct pxa_core_event_type *type)
{
	u8 counters = 0;

	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		if (type->code[n])
			counters |= BIT(n);
	return counters & ~type->disputed;
}

static int decode_generic(struct perf_event *event, struct pxa_core_event *state)
{
	state->type = pxa_generic_event_type(event->attr.type, event->attr.config);
	if (!state->type)
		return -ENOENT;
	state->allowed = undisputed_counters(state->type);
	return 0;
}

static int decode_raw(struct perf_event *event, struct pxa_core_event *state)
{
	u64 config = event->attr.config;
	u32 code = FIELD_GET(PXA_CORE_EVENT_MASK, config);
	u8 named = FIELD_GET(PXA_CORE_PMN_MASK, config), listed = 0;
	const struct pxa_core_event_type *type;

	if (config & ~(PXA_CORE_EVENT_MASK | PXA_CORE_PMN_MASK | PXA_CORE_EXACT))
		return pxa_refuse(event, -EINVAL, "stray config bits");

	for (type = pxa_core_event_types; type->name; type++) {
		u8 counters = pxa_counters_with_code(type, code) & (named ?: PXA_ALL_COUNTERS);

		if (!counters)
			continue;
		if (listed)
			return pxa_refuse(event, -EINVAL,
					  "ambiguous: code %#x is %s on pmn%d but %s on pmn%d",
					  code, state->type->name, ffs(listed) - 1,
					  type->name, ffs(counters) - 1);
		state->type = type;
		listed = counters;
	}
	if (named & ~listed)
		return pxa_refuse(event, -EINVAL, "pmn%d has no event with code %#x",
				  ffs(named & ~listed) - 1, code);
	if (!listed)
		return pxa_refuse(event, -EINVAL, "no counter has an event with code %#x", code);

	if (config & PXA_CORE_EXACT || listed & state->type->disputed)
		state->allowed = listed;
	else
		state->allowed = undisputed_counters(state->type);
	return 0;
}

/* Samples are filtered one by one. Only a count needs the counter to pause. */
static bool needs_mode_hooks(const struct pxa_core_event *state)
{
	return state->one_mode && state->kind != PXA_SAMPLING;
}

static int check_attributes(struct perf_event *event, const struct pxa_core_event *state)
{
	const struct perf_event_attr *attr = &event->attr;
	int err = pxa_check_features(event);

	if (err)
		return err;
	if (attr->exclude_idle || attr->exclude_host)
		return pxa_refuse(event, -EOPNOTSUPP, "cannot exclude idle time or the host");
	if (state->type->gauge && (is_sampling_event(event) || attr->inherit_stat))
		return pxa_refuse(event, -EINVAL, "a gauge cannot be sampled or kept per thread");
	if (attr->sigtrap && !PXA_CAN_SIGTRAP)
		return pxa_refuse(event, -EOPNOTSUPP, "sigtrap needs the driver built in");
	if (needs_mode_hooks(state) && !PXA_CAN_SPLIT_MODES) {
		/* Every "perf record" tries cycles:u. */
		if (pxa_is_generic(event))
			pr_info_once("%s: " MODES_NEED "\n", event->pmu->name);
		return pxa_refuse(event, -EOPNOTSUPP, MODES_NEED);
	}
	return 0;
}

static int describe(struct perf_event *event, struct pxa_core_event *state)
{
	int err = pxa_is_generic(event) ? decode_generic(event, state) : decode_raw(event, state);

	if (err)
		return err;
	state->kind = is_sampling_event(event) ? PXA_SAMPLING :
		      state->type->gauge ? PXA_GAUGE : PXA_COUNTING;
	state->one_mode = event->attr.exclude_user || event->attr.exclude_kernel;
	state->counter = __ffs(state->allowed);
	state->period = 1;
	return check_attributes(event, state);
}

/* The parent passed every check, and has learnt a counter and a period that suit. */
static void inherit(struct pxa_core_event *state, const struct pxa_core_event *parent)
{
	unsigned long flags;

	local_irq_save(flags);
	*state = *parent;
	local_irq_restore(flags);
	state->unsampled = 0;
	state->running_ns = 0;
}

static u8 counters_for(struct perf_event *event)
{
	return ((struct pxa_core_event *)event->pmu_private)->allowed;
}

static void pin_module_for_good(void)
{
	static unsigned long pinned;

	if (!__is_defined(MODULE) || test_and_set_bit(0, &pinned))
		return;
	__module_get(THIS_MODULE);
	pr_info("%s: counted a task; on this kernel, rmmod is now refused until reboot\n",
		pxa_core.pmu.name);
}

static void destroy(struct perf_event *event)
{
	if (needs_mode_hooks(event->pmu_private))
		pxa_modes_put();
	kfree(event->pmu_private);
}

static int set_up(struct perf_event *event, struct pxa_core_event *state)
{
	int err;

	if (event->parent) {
		inherit(state, event->parent->pmu_private);
	} else {
		err = describe(event, state) ?: pxa_check_group(event, counters_for);
		if (err)
			return err;
	}
	state->event = event;
	return needs_mode_hooks(state) ? pxa_modes_get() : 0;
}

int pxa_core_event_init(struct perf_event *event)
{
	struct pxa_core_event *state;
	u32 type = event->attr.type;
	int err;

	if (type != event->pmu->type && type != PERF_TYPE_RAW && !pxa_is_generic(event))
		return -ENOENT;

	state = kzalloc(sizeof(*state), GFP_KERNEL);
	if (!state)
		return -ENOMEM;
	event->pmu_private = state;
	err = set_up(event, state);
	if (err) {
		kfree(state);
		event->pmu_private = NULL;
		return err;
	}

	event->destroy = destroy;
	if (PXA_TASKS_KEEP_PMU && event->attach_state & PERF_ATTACH_TASK)
		pin_module_for_good();
	return 0;
}
