/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_COMMON_LOG_H
#define PXA_COMMON_LOG_H

#include <linux/perf_event.h>

static inline bool pxa_is_generic(const struct perf_event *event)
{
	return event->attr.type == PERF_TYPE_HARDWARE || event->attr.type == PERF_TYPE_HW_CACHE;
}

bool pxa_caller_is_privileged(void);
bool pxa_may_log(bool privileged);
__printf(3, 4) int pxa_refuse(struct perf_event *event, int error, const char *format, ...);

#endif
