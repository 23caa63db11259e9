// SPDX-License-Identifier: GPL-2.0
/*
 * Counting user and kernel mode apart. The hardware has no privilege filter, so
 * counters are paused at the context-tracking tracepoints. Those lie inside the
 * kernel: the way from an exception to them, and back out, counts as user.
 */
#include <linux/mutex.h>
#include <linux/string.h>
#include <linux/tracepoint.h>

#include "counter.h"
#include "modes.h"

static void on_user_enter(void *unused, int dummy)
{
	pxa_counters_switch_mode(true);
}

static void on_user_exit(void *unused, int dummy)
{
	pxa_counters_switch_mode(false);
}

/* The hooks slow every kernel entry, so they are there only while an event needs them. */
static DEFINE_MUTEX(hooks_lock);
static unsigned int hook_users;
static struct tracepoint *enter_point, *exit_point;

static void remember_tracepoint(struct tracepoint *point, void *unused)
{
	if (!strcmp(point->name, "user_enter"))
		enter_point = point;
	else if (!strcmp(point->name, "user_exit"))
		exit_point = point;
}

static int attach_hooks(void)
{
	int err;

	for_each_kernel_tracepoint(remember_tracepoint, NULL);
	if (!enter_point || !exit_point)
		return -EOPNOTSUPP;

	err = tracepoint_probe_register(exit_point, on_user_exit, NULL);
	if (err)
		return err;
	err = tracepoint_probe_register(enter_point, on_user_enter, NULL);
	if (err)
		tracepoint_probe_unregister(exit_point, on_user_exit, NULL);
	return err;
}

int pxa_mode_hooks_get(void)
{
	int err = 0;

	if (!PXA_HAS_MODE_HOOKS)
		return -EOPNOTSUPP;

	mutex_lock(&hooks_lock);
	if (!hook_users)
		err = attach_hooks();
	if (!err)
		hook_users++;
	mutex_unlock(&hooks_lock);
	return err;
}

/* The hooks run with interrupts off on the only CPU, so none is in flight here. */
void pxa_mode_hooks_put(void)
{
	if (!PXA_HAS_MODE_HOOKS)
		return;

	mutex_lock(&hooks_lock);
	if (!--hook_users) {
		tracepoint_probe_unregister(enter_point, on_user_enter, NULL);
		tracepoint_probe_unregister(exit_point, on_user_exit, NULL);
	}
	mutex_unlock(&hooks_lock);
}
