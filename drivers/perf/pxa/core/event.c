// SPDX-License-Identifier: GPL-2.0
/* Opening a core event: what it means, and whether it can be honoured. */
#include <linux/bitfield.h>
#include <linux/pxa_pmu.h>
#include <linux/slab.h>

#include "../common/log.h"
#include "../common/pmu.h"
#include "../module/overflow.h"
#include "../module/pin.h"
#include "estimate.h"
#include "event.h"
#include "sample.h"

#define MODE_REFUSAL	"counting with :u or :k %s"

/* All that events must have in common to share a counter. */
#define KEY_ALLOWED		GENMASK(7, 4)
#define KEY_TYPE		GENMASK(15, 8)

static u8 undisputed_counters(const struct pxa_core_event_type *type)
{
	u8 counters = 0;

	for (int n = 0; n < PXA_NR_COUNTERS; n++)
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
	const struct pxa_core_event_type *type;

	if (config & ~(PXA_CORE_EVENT_MASK | PXA_CORE_PMN_MASK | PXA_CORE_EXACT))
		return pxa_refuse(event, -EINVAL, "stray config bits");

	pxa_for_each_event_type(type, core) {
		u8 counters = pxa_counters_with_code(type, code) & (named ?: PXA_ALL_COUNTERS);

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

/* A timer finds the CPU in each mode as often as its cycles do, but not its other events. */
static bool can_estimate(const struct pxa_core_event_type *type)
{
	return !type->gauge && (pxa_counters.interrupts || type == pxa_cycles);
}

static int refuse_mode(struct perf_event *event, bool estimates_wanted)
{
	const char *need = estimates_wanted ? "cannot be estimated for this event here" :
					      "needs the module parameter estimate_modes=1";

	/* Every "perf record" tries cycles:u. */
	if (pxa_is_generic(event))
		pr_info_once("%s: " MODE_REFUSAL "\n", event->pmu->name, need);
	return pxa_refuse(event, -EOPNOTSUPP, MODE_REFUSAL, need);
}

/* Samples are filtered one by one. A count of one mode is estimated. */
static int choose_kind(struct perf_event *event, enum pxa_core_kind core,
		       struct pxa_core_event *state)
{
	struct pxa_signal *signal = &state->signal;
	bool estimates_wanted = pxa_estimates_wanted();

	state->kind = is_sampling_event(event) ? PXA_SAMPLER :
		      signal->type->gauge ? PXA_GAUGE : PXA_COUNT;
	if (state->kind == PXA_SAMPLER || !pxa_excludes_a_mode(event))
		return 0;

	if (estimates_wanted && can_estimate(signal->type)) {
		state->kind = PXA_ESTIMATE;
		return 0;
	}
	return refuse_mode(event, estimates_wanted);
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

static __cold int describe(struct perf_event *event, enum pxa_core_kind core,
			   struct pxa_core_event *state)
{
	struct pxa_signal *signal = &state->signal;
	int err;

	err = pxa_is_generic(event) ? decode_generic(event, core, signal) :
				      decode_raw(event, core, signal);
	if (err)
		return err;
	err = pxa_check_features(event) ?: check_attributes(event, signal->type) ?:
	      choose_kind(event, core, state);
	if (err)
		return err;

	signal->request.key = FIELD_PREP(KEY_TYPE, signal->type - pxa_cycles + 1) |
			      FIELD_PREP(KEY_ALLOWED, signal->request.allowed);
	state->counter = pxa_counter_at(0);
	state->family = &state->founded;
	return pxa_check_group(event, request_of);
}

/* The parent passed every check, and it stays for as long as a copy can run. */
static void inherit(struct pxa_core_event *state, const struct pxa_core_event *parent)
{
	state->counter = READ_ONCE(parent->counter);
	state->kind = parent->kind;
	state->signal = parent->signal;
	state->family = parent->family;
}

static void destroy(struct perf_event *event)
{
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
	if (err) {
		kfree(state);
		event->pmu_private = NULL;
		return err;
	}

	if (state->kind == PXA_SAMPLER || state->kind == PXA_ESTIMATE)
		pxa_sampling_init(state);
	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	event->destroy = destroy;
	if (is_sampling_event(event))
		pxa_refuse_bpf(event);
	pxa_pin_module_for(event);
	return 0;
}
