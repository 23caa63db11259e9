/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SCOPE_H
#define SCOPE_H

#include "chip.h"
#include "options.h"

/* What this user can measure on this chip, of what was asked for. */
struct scope {
	struct chip chip;
	uint64_t metrics;
	bool user_only;		/* the kernel's own events are off limits */
};

/* Says what is left out and why. Exits if that leaves nothing, or -M asked for it. */
void scope_find(struct scope *scope, const struct options *options);
bool scope_is_user_only(const struct scope *scope, int metric);

#endif
