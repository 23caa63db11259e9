// SPDX-License-Identifier: GPL-2.0
/* The memory controller's events. */
#include "mc.h"

#define MC(_name, _code, description, ...) \
	{ .name = #_name, .code = _code, __VA_ARGS__ }

const struct pxa_mc_event_type pxa168_mc_events[] = {
#include "events.def"
	{}
};
