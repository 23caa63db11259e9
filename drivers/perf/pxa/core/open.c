// SPDX-License-Identifier: GPL-2.0
/* pxa_core's event_init(): decodes an event's attributes, and refuses what is unsupported. */
#include <linux/bitfield.h>
#include <linux/moduleparam.h>
#include <linux/pxa_pmu.h>
#include <linux/slab.h>

#include "core.h"
#include "module/compat.h"

static bool estimate_modes;
module_param(estimate_modes, bool, 0644);
MODULE_PARM_DESC(estimate_modes, "Estimate counts with :u or :k by sampling");

/* The fields of pxa_constraint.key. Events can share a counter only if both are equal. */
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

static bool generic_config_is_valid(const struct perf_event_attr *attr)
{
	if (attr->type == PERF_TYPE_HARDWARE)
		return attr->config < PERF_COUNT_HW_MAX;
	return (u8)attr->config < PERF_COUNT_HW_CACHE_MAX &&
	       (u8)(attr->config >> 8) < PERF_COUNT_HW_CACHE_OP_MAX &&
	       attr->config >> 16 < PERF_COUNT_HW_CACHE_RESULT_MAX;
}

static int decode_generic(struct perf_event *event, enum pxa_core_kind core,
			  struct pxa_evtsel *evtsel)
{
	if (!generic_config_is_valid(&event->attr))
		return -EINVAL;
	evtsel->type = pxa_generic_event_type(core, event->attr.type, event->attr.config);
	if (!evtsel->type)
		return -ENOENT;
	evtsel->constraint.allowed = undisputed_counters(evtsel->type);
	return 0;
}

static int decode_raw(struct perf_event *event, enum pxa_core_kind core,
		      struct pxa_evtsel *evtsel)
{
	u64 config = event->attr.config;
	u32 code = FIELD_GET(PXA_CORE_EVENT_MASK, config);
	u8 named = FIELD_GET(PXA_CORE_PMN_MASK, config), listed = 0;
	bool in_l2 = core & PXA_FEROCEON_L2 && config & PXA_CORE_L2C;
	u8 candidates = in_l2 ? PXA_L2_COUNTERS : named ?: PXA_ALL_COUNTERS;
	u64 counter_bits = in_l2 ? PXA_CORE_L2C : PXA_CORE_PMN_MASK;
	const struct pxa_core_event_type *type;

	if (config & ~(PXA_CORE_EVENT_MASK | counter_bits | PXA_CORE_EXACT))
		return pxa_refuse(event, -EINVAL, "stray config bits");

	pxa_for_each_event_type(type, core) {
		u8 counters = pxa_counters_with_code(type, code) & candidates;

		if (!counters)
			continue;
		if (listed)
			return pxa_refuse(event, -EINVAL,
					  "ambiguous: code %#x is %s on pmn%d but %s on pmn%d",
					  code, evtsel->type->name, ffs(listed) - 1,
					  type->name, ffs(counters) - 1);
		evtsel->type = type;
		listed = counters;
	}
	if (named & ~listed)
		return pxa_refuse(event, -EINVAL, "pmn%d has no event with code %#x",
				  ffs(named & ~listed) - 1, code);
	if (!listed)
		return pxa_refuse(event, -EINVAL, "no counter has an event with code %#x", code);

	if (config & PXA_CORE_EXACT || listed & evtsel->type->disputed)
		evtsel->constraint.allowed = listed;
	else
		evtsel->constraint.allowed = undisputed_counters(evtsel->type);
	return 0;
}

#define TIMER_REFUSAL	"a timer can sample only cycles; use -e cycles, or -e '{cycles,EVENT}:S'"
#define MODE_REFUSAL	"counting with :u or :k needs the module parameter estimate_modes=1"

/*
 * pxa_refuse() logs nothing for generic events, but those are how most users run into these two
 * refusals. Log each reason once, so that they can find it.
 */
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

/*
 * The hardware counts user and kernel mode together. A sampling event can still exclude a mode, by
 * dropping that mode's samples, but a counting event can only be estimated.
 */
static int choose_kind(struct perf_event *event, struct pxa_core_event *state)
{
	const struct pxa_core_event_type *type = state->evtsel.type;

	if (is_sampling_event(event)) {
		state->kind = PXA_KIND_SAMPLING;
		/* Timer samples show where the time goes, not where other events happen. */
		if (!pxa_counters.interrupts && type != pxa_cycles)
			return refuse_sampling(event);
	} else if (pxa_excludes_a_mode(event)) {
		state->kind = PXA_KIND_ESTIMATE;
		if (type->snapshot)
			return pxa_refuse(event, -EOPNOTSUPP, "a gauge has no :u or :k");
		if (!READ_ONCE(estimate_modes))
			return refuse_mode(event);
	} else {
		state->kind = type->snapshot ? PXA_KIND_SNAPSHOT : PXA_KIND_COUNT;
	}
	return 0;
}

static int check_attributes(struct perf_event *event, const struct pxa_core_event_type *type)
{
	const struct perf_event_attr *attr = &event->attr;

	/* A per-task event never runs in the idle task, so it excludes idle time anyway. */
	if (attr->exclude_idle && !(event->attach_state & PERF_ATTACH_TASK))
		return pxa_refuse(event, -EOPNOTSUPP, "cannot exclude idle time system-wide");
	if (attr->exclude_host)
		return pxa_refuse(event, -EOPNOTSUPP, "cannot exclude the host");
	if (type->snapshot && (is_sampling_event(event) || attr->inherit_stat))
		return pxa_refuse(event, -EINVAL, "a gauge cannot be sampled or kept per thread");
	if (attr->sigtrap && !PXA_CAN_SIGTRAP)
		return pxa_refuse(event, -EOPNOTSUPP, "sigtrap needs the driver built in");
	return 0;
}

static struct pxa_constraint get_constraint(struct perf_event *event)
{
	return ((struct pxa_core_event *)event->pmu_private)->evtsel.constraint;
}

static int init_parent_event(struct perf_event *event, enum pxa_core_kind core,
			     struct pxa_core_event *state)
{
	struct pxa_evtsel *evtsel = &state->evtsel;
	int err;

	err = pxa_is_generic(event) ? decode_generic(event, core, evtsel) :
				      decode_raw(event, core, evtsel);
	if (err)
		return err;
	err = pxa_check_features(event) ?: check_attributes(event, evtsel->type) ?:
	      choose_kind(event, state);
	if (err)
		return err;

	evtsel->constraint.key = FIELD_PREP(KEY_TYPE, evtsel->type - pxa_event_types + 1) |
			      FIELD_PREP(KEY_ALLOWED, evtsel->constraint.allowed);
	state->counter = pxa_counter_at(0);
	return pxa_check_group(event, get_constraint);
}

/*
 * An inherited event needs no checks, because its parent passed them all. The parent exists for as
 * long as the child can run.
 */
static void init_child_event(struct pxa_core_event *state, const struct pxa_core_event *parent)
{
	state->counter = READ_ONCE(parent->counter);
	state->kind = parent->kind;
	state->evtsel = parent->evtsel;
}

static void destroy_event(struct perf_event *event)
{
	pxa_sampler_put(event->pmu_private);
	kfree(event->pmu_private);
	rcu_unexpedite_gp();
}

/**
 * pxa_core_event_open() - check a new event, and allocate its struct pxa_core_event
 * @event: the event
 * @core: the kind of core, which decides what events exist
 *
 * Return: 0, -ENOENT if this PMU has no such event, or another negative errno.
 */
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
		init_child_event(state, event->parent->pmu_private);
	else
		err = init_parent_event(event, core, state);
	if (!err && (state->kind == PXA_KIND_SAMPLING || state->kind == PXA_KIND_ESTIMATE))
		err = pxa_sampler_get(state);
	if (err) {
		kfree(state);
		event->pmu_private = NULL;
		return err;
	}

	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	event->destroy = destroy_event;
	rcu_expedite_gp();
	if (is_sampling_event(event))
		pxa_refuse_bpf(event);
	pxa_pin_module_for(event);
	return 0;
}
