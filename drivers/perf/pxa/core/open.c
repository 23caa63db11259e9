// SPDX-License-Identifier: GPL-2.0
/* Opening a core event: what it means, and whether it can be honoured. */
#include <linux/bitfield.h>
#include <linux/moduleparam.h>
#include <linux/pxa_pmu.h>
#include <linux/slab.h>

#include "core.h"
#include "module/compat.h"

static bool estimate_modes;
module_param(estimate_modes, bool, 0644);
MODULE_PARM_DESC(estimate_modes, "Estimate counts with :u or :k by sampling");

/* All that events must have in common to share a counter. */
#define KEY_ALLOWED		GENMASK(7, 2)
#define KEY_TYPE		GENMASK(15, 8)

static u8 undisputed_counters(const struct pxa_core_event_type *type)
{
	u8 counters = 0;

	for (int n = 0; n < PXA_MAX_COUNTERS; n++)
		if (type->select_bit[n])
			counters |= BIT(n);
	return counters & ~type->disputed;
}

static bool is_in_range(const struct perf_event_attr *attr)
{
	if (attr->type == PERF_TYPE_HARDWARE)
		return attr->config < PERF_COUNT_HW_MAX;
	return (u8)attr->config < PERF_COUNT_HW_CACHE_MAX &&
	       (u8)(attr->config >> 8) < PERF_COUNT_HW_CACHE_OP_MAX &&
	       attr->config >> 16 < PERF_COUNT_HW_CACHE_RESULT_MAX;
}

static int decode_generic(struct perf_event *event, enum pxa_core_kind core,
			  struct pxa_signal *signal)
{
	if (!is_in_range(&event->attr))
		return -EINVAL;
	signal->type = pxa_generic_event_type(core, event->attr.type, event->attr.config);
	if (!signal->type)
		return -ENOENT;
	signal->request.allowed = undisputed_counters(signal->type);
	return 0;
}

static int decode_raw(struct perf_event *event, enum pxa_core_kind core,
		      struct pxa_signal *signal)
{
	u64 config = event->attr.config;
	u32 code = FIELD_GET(PXA_CORE_EVENT_MASK, config);
	u8 named = FIELD_GET(PXA_CORE_PMN_MASK, config), listed = 0;
	bool in_l2 = core & PXA_FEROCEON_L2 && config & PXA_CORE_L2C;
	u8 among = in_l2 ? PXA_L2_COUNTERS : named ?: PXA_ALL_COUNTERS;
	u64 where = in_l2 ? PXA_CORE_L2C : PXA_CORE_PMN_MASK;
	const struct pxa_core_event_type *type;

	if (config & ~(PXA_CORE_EVENT_MASK | where | PXA_CORE_EXACT))
		return pxa_refuse(event, -EINVAL, "stray config bits");

	pxa_for_each_event_type(type, core) {
		u8 counters = pxa_counters_with_code(type, code) & among;

		if (!counters)
			continue;
		if (listed)
			return pxa_refuse(event, -EINVAL,
					  "ambiguous: code %#x is %s on pmn%d but %s on pmn%d",
					  code, signal->type->name, ffs(listed) - 1,
					  type->name, ffs(counters) - 1);
		signal->type = type;
		listed = counters;
	}
	if (named & ~listed)
		return pxa_refuse(event, -EINVAL, "pmn%d has no event with code %#x",
				  ffs(named & ~listed) - 1, code);
	if (!listed)
		return pxa_refuse(event, -EINVAL, "no counter has an event with code %#x", code);

	if (config & PXA_CORE_EXACT || listed & signal->type->disputed)
		signal->request.allowed = listed;
	else
		signal->request.allowed = undisputed_counters(signal->type);
	return 0;
}

#define TIMER_REFUSAL	"a timer can sample only cycles; use -e cycles, or -e '{cycles,EVENT}:S'"
#define MODE_REFUSAL	"counting with :u or :k needs the module parameter estimate_modes=1"

/* Users meet these two through generic events, whose refusals otherwise leave no line. */
static int refuse_sampling(struct perf_event *event)
{
	if (pxa_is_generic(event))
		pr_info_once("%s: " TIMER_REFUSAL "\n", event->pmu->name);
	return pxa_refuse(event, -EOPNOTSUPP, TIMER_REFUSAL);
}

static int refuse_mode(struct perf_event *event)
{
	if (pxa_is_generic(event))
		pr_info_once("%s: " MODE_REFUSAL "\n", event->pmu->name);
	return pxa_refuse(event, -EOPNOTSUPP, MODE_REFUSAL);
}

/* Samples are filtered by mode one by one. A count of one mode can only be estimated. */
static int choose_kind(struct perf_event *event, struct pxa_core_event *state)
{
	const struct pxa_core_event_type *type = state->signal.type;

	if (is_sampling_event(event)) {
		state->kind = PXA_SAMPLER;
		/* A timer cannot know which code raised any other event. */
		if (!pxa_counters.interrupts && type != pxa_cycles)
			return refuse_sampling(event);
	} else if (pxa_excludes_a_mode(event)) {
		state->kind = PXA_ESTIMATE;
		if (type->gauge)
			return pxa_refuse(event, -EOPNOTSUPP, "a gauge has no :u or :k");
		if (!READ_ONCE(estimate_modes))
			return refuse_mode(event);
	} else {
		state->kind = type->gauge ? PXA_GAUGE : PXA_COUNT;
	}
	return 0;
}

static int check_attributes(struct perf_event *event, const struct pxa_core_event_type *type)
{
	const struct perf_event_attr *attr = &event->attr;

	/* A task is never the idle task. */
	if (attr->exclude_idle && !(event->attach_state & PERF_ATTACH_TASK))
		return pxa_refuse(event, -EOPNOTSUPP, "cannot exclude idle time system-wide");
	if (attr->exclude_host)
		return pxa_refuse(event, -EOPNOTSUPP, "cannot exclude the host");
	if (type->gauge && (is_sampling_event(event) || attr->inherit_stat))
		return pxa_refuse(event, -EINVAL, "a gauge cannot be sampled or kept per thread");
	if (attr->sigtrap && !PXA_CAN_SIGTRAP)
		return pxa_refuse(event, -EOPNOTSUPP, "sigtrap needs the driver built in");
	return 0;
}

static struct pxa_request request_of(struct perf_event *event)
{
	return ((struct pxa_core_event *)event->pmu_private)->signal.request;
}

static int describe(struct perf_event *event, enum pxa_core_kind core,
		    struct pxa_core_event *state)
{
	struct pxa_signal *signal = &state->signal;
	int err;

	err = pxa_is_generic(event) ? decode_generic(event, core, signal) :
				      decode_raw(event, core, signal);
	if (err)
		return err;
	err = pxa_check_features(event) ?: check_attributes(event, signal->type) ?:
	      choose_kind(event, state);
	if (err)
		return err;

	signal->request.key = FIELD_PREP(KEY_TYPE, signal->type - pxa_event_types + 1) |
			      FIELD_PREP(KEY_ALLOWED, signal->request.allowed);
	state->counter = pxa_counter_at(0);
	return pxa_check_group(event, request_of);
}

/* The parent passed every check, and it stays for as long as a copy can run. */
static void inherit(struct pxa_core_event *state, const struct pxa_core_event *parent)
{
	state->counter = READ_ONCE(parent->counter);
	state->kind = parent->kind;
	state->signal = parent->signal;
}

static void destroy(struct perf_event *event)
{
	pxa_sampler_put(event->pmu_private);
	kfree(event->pmu_private);
}

int pxa_core_event_open(struct perf_event *event, enum pxa_core_kind core)
{
	struct pxa_core_event *state;
	u32 type = event->attr.type;
	int err = 0;

	if (type != event->pmu->type && type != PERF_TYPE_RAW && !pxa_is_generic(event))
		return -ENOENT;

	state = kzalloc(sizeof(*state), GFP_KERNEL);
	if (!state)
		return -ENOMEM;
	state->event = event;
	event->pmu_private = state;

	if (event->parent)
		inherit(state, event->parent->pmu_private);
	else
		err = describe(event, core, state);
	if (!err && (state->kind == PXA_SAMPLER || state->kind == PXA_ESTIMATE))
		err = pxa_sampler_get(state);
	if (err) {
		kfree(state);
		event->pmu_private = NULL;
		return err;
	}

	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	event->destroy = destroy;
	if (is_sampling_event(event))
		pxa_refuse_bpf(event);
	pxa_pin_module_for(event);
	return 0;
}
