/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * perf_event_attr.config for the PXA168's PMUs. Take attr.type from
 * /sys/bus/event_source/devices/{pxa_core,pxa_mc}/type.
 */
#ifndef _UAPI_LINUX_PXA_PMU_H
#define _UAPI_LINUX_PXA_PMU_H

/* pxa_core: a code from Marvell's list, and the counters that it is listed for */
#define PXA_CORE_EVENT_MASK	0xffffffffULL
#define PXA_CORE_PMN_SHIFT	32
#define PXA_CORE_PMN(n)		(1ULL << (PXA_CORE_PMN_SHIFT + (n)))
#define PXA_CORE_PMN_MASK	(0xfULL << PXA_CORE_PMN_SHIFT)
/* Stay on those counters, even if another one could count the same event. */
#define PXA_CORE_EXACT		(1ULL << 36)

/* pxa_mc */
#define PXA_MC_EVENT_MASK	0x1fULL

#endif /* _UAPI_LINUX_PXA_PMU_H */
