/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_PMU_H
#define PXA_CORE_PMU_H

#include <linux/perf_event.h>

#include "events.h"

struct pxa_core {
	struct pmu pmu;
	enum pxa_core_kind kind;
};

void pxa_core_pmu_init(struct pxa_core *core, enum pxa_core_kind kind);

#endif
