// SPDX-License-Identifier: GPL-2.0
/* Rate-limited logging, for the messages that any user can cause. */
#include <linux/capability.h>
#include <linux/perf_event.h>
#include <linux/ratelimit.h>
#include <linux/user_namespace.h>

#include "common.h"

/*
 * Use separate rate limits, so that unprivileged users cannot suppress root's messages. Any one
 * minute overlaps at most two of the unprivileged limit's intervals, and so has at most two
 * bursts.
 */
static DEFINE_RATELIMIT_STATE(privileged_limit, 5 * HZ, 20);
static struct ratelimit_state unprivileged_limit =
	RATELIMIT_STATE_INIT_FLAGS(unprivileged_limit, 60 * HZ, 8, RATELIMIT_MSG_ON_RELEASE);

bool pxa_is_generic(const struct perf_event *event)
{
	return event->attr.type == PERF_TYPE_HARDWARE || event->attr.type == PERF_TYPE_HW_CACHE;
}

/* This is perfmon_capable() without the audit record, because the caller requests no access. */
bool pxa_caller_is_privileged(void)
{
	return ns_capable_noaudit(&init_user_ns, CAP_PERFMON) ||
	       ns_capable_noaudit(&init_user_ns, CAP_SYS_ADMIN);
}

bool pxa_may_log(bool privileged)
{
	return ___ratelimit(privileged ? &privileged_limit : &unprivileged_limit, KBUILD_MODNAME);
}

/**
 * pxa_refuse() - log why an event cannot be opened, which an errno alone cannot tell
 * @event: the event
 * @error: the negative errno
 * @format: the reason, as for printk()
 *
 * Nothing is logged for generic events, because the perf tool tries to open those in order to
 * learn what a PMU supports.
 *
 * Return: @error.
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
