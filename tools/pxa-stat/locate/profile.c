// SPDX-License-Identifier: GPL-2.0
/* Sums the samples up by the kind of work, and by the code that is to blame. */
#include "locate.h"

/* Samples wait, since telling the kernel's work apart takes time and needs many of them. */
#define MOST_WAITING		32768
/* Reading the kernel's symbols is not worth a share that is smaller than this. */
#define LEAST_KERNEL_SHARE	0.05

static void add_to(struct sampled *sampled, const struct sample *sample)
{
	if (sample->at.file == &kernel_file)
		sampled->in_kernel += sample->cycles;
	else
		sampled->in_user += sample->cycles;
	sampled->squares += (double)sample->cycles * sample->cycles;
	sampled->samples++;
}

void profile_add(struct profile *profile, struct sampled *sampled, const void *records,
		 size_t size)
{
	const struct perf_event_header *header;
	struct sample sample;

	for (size_t at = 0; at < size; at += header->size) {
		header = (const void *)((const char *)records + at);
		sampled->new_tasks += header->type == PERF_RECORD_FORK;
		if (!record_decode(header, &sample) ||
		    (profile->user_only && sample.work == SYSTEM))
			continue;
		add_to(sampled, &sample);
		add_to(&profile->sampled, &sample);
		if (profile->nr_waiting == MOST_WAITING)
			profile_settle(profile);
		profile->waiting = grown(profile->waiting, profile->nr_waiting, sizeof(sample));
		profile->waiting[profile->nr_waiting++] = sample;
	}
}

void profile_settle(struct profile *profile)
{
	const struct sampled *sampled = &profile->sampled;
	bool kernel_matters = sampled->in_kernel >
			      LEAST_KERNEL_SHARE * (sampled->in_user + sampled->in_kernel);

	if (kernel_matters && profile->nr_waiting)
		classify_kernel_work(profile->waiting, profile->nr_waiting);
	for (int i = 0; i < profile->nr_waiting; i++) {
		const struct sample *sample = &profile->waiting[i];
		bool in_kernel = sample->at.file == &kernel_file;
		enum work work = in_kernel && !kernel_matters ? SYSTEM : sample->work;

		profile->cycles[work] += sample->cycles;
		if (kernel_matters || !in_kernel)
			tally_add(&profile->functions, sample->at, sample->cycles);
		if (sample->blamed.file || work == OWN_WORK)
			tally_add(&profile->blamed[work], sample->blamed, sample->cycles);
	}
	profile->nr_waiting = 0;
}

void profile_clear(struct profile *profile)
{
	free(profile->waiting);
	free(profile->functions.hits);
	for (int work = 0; work < NR_WORKS; work++)
		free(profile->blamed[work].hits);
	*profile = (struct profile){ .user_only = profile->user_only };
}
