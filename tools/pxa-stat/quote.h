/* SPDX-License-Identifier: GPL-2.0 */
#ifndef QUOTE_H
#define QUOTE_H

#include "options.h"

/*
 * The "perf record" command that profiles what we measured, for a POSIX shell. It is valid
 * UTF-8 whose only control character is the newline. With an @indent it is for a terminal,
 * and long lines are continued. The caller frees it.
 */
char *next_command(const struct options *options, const char *perf_options, int indent);

#endif
