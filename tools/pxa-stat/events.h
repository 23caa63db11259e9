/* SPDX-License-Identifier: GPL-2.0 */
#ifndef EVENTS_H
#define EVENTS_H

#include "common.h"

#define NR_COUNTERS	4

enum pmu { PMU_CORE, PMU_MC, NR_PMUS };
enum mode { BOTH_MODES, USER_MODE, KERNEL_MODE };

struct event {
	const char *name;	/* in formulas */
	const char *sysfs_name;
	enum pmu pmu;
	uint8_t counters;	/* bit n is set if counter n can count it */
	enum mode mode;		/* an event of one mode is sampled, not counted */
};

extern const struct event events[];
extern const int nr_events;
extern const char *const pmu_names[NR_PMUS];

/* Returns -1 if there is none. */
int event_named(const char *name);
uint64_t events_of_pmu(enum pmu pmu);
uint64_t sampled_events(void);
/* The event whose counter the sampled events of @some_events share; 0 if it has none. */
uint64_t host_of_sampled(uint64_t some_events);

#endif
