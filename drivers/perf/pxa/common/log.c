// SPDX-License-Identifier: GPL-2.0
/* Log lines that a user can cause. */
#include <linux/capability.h>
#include <linux/perf_event.h>
#include <linux/ratelimit.h>
#include <linux/user_namespace.h>

#include "common.h"

/* Apart, so that a flood from others hides nothing from root. Any minute spans two of theirs. */
static DEFINE_RATELIMIT_STATE(privileged_limit, 5 * HZ, 20);
static struct ratelimit_state others_limit =
	RATELIMIT_STATE_INIT_FLAGS(others_limit, 60 * HZ, 8, RATELIMIT_MSG_ON_RELEASE);

bool pxa_is_generic(const struct perf_event *event)
{
	return event->attr.type == PERF_TYPE_HARDWARE || event->attr.type == PERF_TYPE_HW_CACHE;
}

/* perfmon_capable(), but this is no request for access, so it must not be audited. */
bool pxa_caller_is_privileged(void)
{
	return ns_capable_noaudit(&init_user_ns, CAP_PERFMON) ||
	       ns_capable_noaudit(&init_user_ns, CAP_SYS_ADMIN);
}

bool pxa_may_log(bool privileged)
{
	return ___ratelimit(privileged ? &privileged_limit : &others_limit, KBUILD_MODNAME);
}

/*
 * Returns @error, and logs the cause, which an errno cannot carry. Not for generic
 * events: perf learns what a PMU can do by trying those.
 */
int pxa_refuse(struct perf_event *event, int error, const char *format, ...)
{
	va_list args;
	struct va_format cause = { .fmt = format, .va = &args };

	if (pxa_is_generic(event) || !pxa_may_log(pxa_caller_is_privileged()))
		return error;

	va_start(args, format);
	pr_info("%s: config %#llx: %pV\n", event->pmu->name, event->attr.config, &cause);
	va_end(args);
	return error;
}
