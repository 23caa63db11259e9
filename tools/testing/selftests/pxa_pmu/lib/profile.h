/* SPDX-License-Identifier: GPL-2.0 */
/* Profiles of three functions, which the linker's sections tell apart. */
#ifndef PROFILE_H
#define PROFILE_H

#include "ring.h"

/* Of a workload's three functions, the first two raise the events, and the third raises none. */
enum { FIRST, SECOND, INNOCENT, NR_FUNCTIONS };

#define IN_SECTION(name)	__attribute__((noipa, section(#name "_text")))

/* These symbols are weak, because a program need not have all three functions. */
extern const char __start_first_text[] __attribute__((weak));
extern const char __stop_first_text[] __attribute__((weak));
extern const char __start_second_text[] __attribute__((weak));
extern const char __stop_second_text[] __attribute__((weak));
extern const char __start_innocent_text[] __attribute__((weak));
extern const char __stop_innocent_text[] __attribute__((weak));

struct profile {
	double weight[NR_FUNCTIONS], all_weight;
	uint64_t samples, count, longest_gap_ns;
};

/* Stops the event, and closes it. */
struct profile take_profile(struct sampler *sampler);

static inline double share(const struct profile *profile, int function)
{
	return 100 * profile->weight[function] / profile->all_weight;
}

#endif
