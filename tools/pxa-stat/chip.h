/* SPDX-License-Identifier: GPL-2.0 */
#ifndef CHIP_H
#define CHIP_H

#include "events.h"

struct chip {
	bool has_pmu[NR_PMUS];
	uint32_t type[NR_PMUS];		/* for perf_event_attr */
	uint64_t events;		/* those that it has, of those asked about */
	uint64_t config[MASK_BITS];	/* for perf_event_attr, by event */
	double dram_burst_mib;		/* 0 if the driver does not know it */
};

void chip_describe(struct chip *chip, uint64_t wanted_events);
const char *chip_name(void);
bool chip_has_dram_counters(void);
bool chip_samples_from_a_timer(void);
bool driver_is_loaded(void);
/* Processes and threads since boot, or 0 if unknown. */
uint64_t tasks_started(void);
/* A file of /proc/sys/kernel, or 0 if it cannot be read. */
long kernel_setting(const char *name);

#endif
