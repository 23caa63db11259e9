// SPDX-License-Identifier: GPL-2.0
/*
 * Before Linux 6.2, a task that has had an event keeps a pointer to the PMU until it exits.
 * Unloading the module would leave that pointer dangling, so the first per-task event pins the
 * module.
 */
#include <linux/module.h>

#include "compat.h"

void pxa_pin_module_for(struct perf_event *event)
{
	static unsigned long pinned;

	if (!__is_defined(MODULE) || !PXA_TASKS_KEEP_PMU ||
	    !(event->attach_state & PERF_ATTACH_TASK) || test_and_set_bit(0, &pinned))
		return;
	__module_get(THIS_MODULE);
	pr_info("%s: counted a task; on this kernel, rmmod is now refused until reboot\n",
		event->pmu->name);
}
