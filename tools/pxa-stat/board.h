/* SPDX-License-Identifier: GPL-2.0 */
/* What /proc and /sys say about the board as a whole. */
#ifndef BOARD_H
#define BOARD_H

#include "kernel.h"

#define PMUS	"/sys/bus/event_source/devices/"

const char *chip_name(void);
bool driver_is_loaded(void);
/* A file of /proc/sys/kernel, or 0 if it cannot be read. */
long kernel_setting(const char *name);
/* These three return NAN if the kernel does not say. */
double available_bytes(void);
double idle_seconds(void);
double alignment_traps(void);
/* What the kernel does with an unaligned access, as /proc/cpu/alignment names it, or NULL. */
const char *alignment_mode(void);
/* Whether we can allocate @bytes, and as much again as working memory. */
bool can_spare_memory(double bytes);

#endif
