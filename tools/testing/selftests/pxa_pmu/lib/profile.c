// SPDX-License-Identifier: GPL-2.0
#include "profile.h"

static const char * const bounds[NR_FUNCTIONS][2] = {
	{ __start_first_text, __stop_first_text },
	{ __start_second_text, __stop_second_text },
	{ __start_innocent_text, __stop_innocent_text },
};

struct profile take_profile(struct sampler *sampler)
{
	struct profile profile = {};
	struct sample sample;
	uint64_t last = 0;

	command(sampler->fd, PERF_EVENT_IOC_DISABLE, 0);
	profile.count = count(sampler->fd);
	while (next_sample(sampler, &sample)) {
		for (int i = 0; i < NR_FUNCTIONS; i++)
			if (sample.ip >= (uintptr_t)bounds[i][0] &&
			    sample.ip < (uintptr_t)bounds[i][1])
				profile.weight[i] += sample.weight;
		if (last && sample.time - last > profile.longest_gap_ns)
			profile.longest_gap_ns = sample.time - last;
		last = sample.time;
		profile.all_weight += sample.weight;
		profile.samples++;
	}
	close_sampler(sampler);
	return profile;
}
