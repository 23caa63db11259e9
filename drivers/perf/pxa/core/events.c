// SPDX-License-Identifier: GPL-2.0
/* The core's events, by name and by perf's generic numbers. */
#include <linux/log2.h>
#include <linux/perf_event.h>
#include <linux/string.h>

#include "core.h"

#define SELECT(code)	const_ilog2(code)
#define CORE(_name, pmn0, pmn1, pmn2, pmn3, description, ...) {				\
	.name = #_name,									\
	.select_bit = { SELECT(pmn0), SELECT(pmn1), SELECT(pmn2), SELECT(pmn3) },	\
	__VA_ARGS__									\
}

#define L2C(_name, code, description) {							\
	.name = #_name,									\
	.select_bit = { [PXA_L2_0] = SELECT(code), [PXA_L2_1] = SELECT(code) },		\
	.only = PXA_FEROCEON_L2,							\
}

const struct pxa_core_event_type pxa_event_types[] = {
#include "events.def"
	{}
};

/* Return the next event type after @type that @core has, or its first one if @type is NULL. */
const struct pxa_core_event_type *pxa_next_event_type(const struct pxa_core_event_type *type,
						      enum pxa_core_kind core)
{
	for (type = type ? type + 1 : pxa_event_types; type->name; type++)
		if (!type->only || type->only & core)
			return type;
	return NULL;
}

#define HARDWARE(id, name) \
	{ PERF_TYPE_HARDWARE, PERF_COUNT_HW_##id, name }
#define CACHE(cache, op, result, name) \
	{ PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_##cache | PERF_COUNT_HW_CACHE_OP_##op << 8 | \
			      PERF_COUNT_HW_CACHE_RESULT_##result << 16, name }

/*
 * A generic event is mapped only if one hardware event counts exactly what its name says. Mohawk's
 * LLC-loads, for example, would be the sum of two counters, and is left out.
 */
static const struct {
	u32 perf_type;
	u32 config;
	const char *name;
} generic_events[] = {
	HARDWARE(CPU_CYCLES,		"cpu_cycles"),
	HARDWARE(INSTRUCTIONS,		"inst_retired"),
	HARDWARE(BRANCH_INSTRUCTIONS,	"branch_retired"),
	HARDWARE(BRANCH_MISSES,		"branch_mispredicted"),
	HARDWARE(CACHE_REFERENCES,	"data_read_access"),
	HARDWARE(CACHE_MISSES,		"dcache_read_miss"),
	CACHE(BPU, READ, ACCESS,	"branch_retired"),
	CACHE(BPU, READ, MISS,		"branch_mispredicted"),
	CACHE(L1D, READ, ACCESS,	"data_read_access"),
	CACHE(L1D, READ, MISS,		"dcache_read_miss"),
	CACHE(L1D, WRITE, ACCESS,	"data_write_access"),
	CACHE(L1D, WRITE, MISS,		"dcache_write_miss"),
	CACHE(L1I, READ, MISS,		"icache_read_miss"),
	CACHE(LL, READ, ACCESS,		"l2c_data_read_access"),
	CACHE(LL, READ, MISS,		"l2c_data_read_miss"),
	CACHE(LL, READ, MISS,		"l2c_read_miss"),
	CACHE(LL, WRITE, ACCESS,	"l2c_write_access"),
	CACHE(LL, WRITE, MISS,		"l2c_write_miss"),
	CACHE(DTLB, READ, MISS,		"dtlb_miss"),
	CACHE(ITLB, READ, MISS,		"itlb_miss"),
};

const struct pxa_core_event_type *pxa_generic_event_type(enum pxa_core_kind core, u32 perf_type,
							 u64 config)
{
	const struct pxa_core_event_type *type;

	for (int i = 0; i < ARRAY_SIZE(generic_events); i++) {
		if (generic_events[i].perf_type != perf_type || generic_events[i].config != config)
			continue;
		pxa_for_each_event_type(type, core)
			if (!strcmp(type->name, generic_events[i].name))
				return type;
	}
	return NULL;
}

/* Return the mask of the counters on which @code selects the event @type. */
u8 pxa_counters_with_code(const struct pxa_core_event_type *type, u32 code)
{
	u8 counters = 0;

	for (int n = 0; n < PXA_MAX_COUNTERS; n++)
		if (code && pxa_code(type, n) == code)
			counters |= BIT(n);
	return counters;
}
