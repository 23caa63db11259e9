/* SPDX-License-Identifier: GPL-2.0 */
/* Callers and source lines for a perf that runs on 32-bit Arm, with nothing but libdw. */
#ifndef __PERF_UNWIND_ARM_H
#define __PERF_UNWIND_ARM_H

#define HAVE_LIBDW
#include "arm-unwind.h"

struct dso;

Dwarf *dso__dwarf(struct dso *dso);

#endif /* __PERF_UNWIND_ARM_H */
