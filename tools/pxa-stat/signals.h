/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SIGNALS_H
#define SIGNALS_H

#include <sys/types.h>

#include "common.h"

/* From here on, signals wait on the descriptor that this returns. */
int signals_hold(bool has_command);
/* In the child: undoes signals_hold(). */
void signals_restore(void);
/*
 * Takes the waiting signals, and passes those that @child may have missed on to it, unless
 * it is 0. Returns the last that asks us to stop, or 0.
 */
int signals_take(pid_t child);

#endif
