// SPDX-License-Identifier: GPL-2.0
/* Stores the samples, in constant memory, and sums them up by the kind of work. */
#include <unistd.h>

#include "locate.h"

#define MOST_SAMPLES		2000
#define SAMPLES_AFTER_THINNING	1500
/* Reading the kernel's symbols is not worth a share that is smaller than this. */
#define LEAST_KERNEL_SHARE	0.05

static void add_to(struct sampled *sampled, const struct sample *sample)
{
	if (sample->in_kernel)
		sampled->in_kernel += sample->cycles;
	else
		sampled->in_user += sample->cycles;
	sampled->squares += (double)sample->cycles * sample->cycles;
	sampled->samples++;
}

/*
 * Makes room. A sample that is lighter than a fair part of the total either goes, or takes on that
 * weight, with the odds that leave its expected weight as it was. The early samples of a run are
 * the light ones, since the rate falls, so every part of the run keeps its share.
 */
static void thin_out(struct profile *profile)
{
	double fair_part = 0;
	int kept = 0;

	for (int i = 0; i < profile->nr_samples; i++)
		fair_part += profile->samples[i]->cycles / SAMPLES_AFTER_THINNING;
	for (int i = 0; i < profile->nr_samples; i++) {
		struct sample *sample = profile->samples[i];

		if (sample->cycles <= fair_part * random() / RAND_MAX) {
			sample_free(sample);
			continue;
		}
		if (sample->cycles < fair_part)
			sample->cycles = fair_part;
		profile->samples[kept++] = sample;
	}
	profile->nr_samples = kept;
}

void profile_add(struct profile *profile, struct sampled *sampled,
		 const struct perf_event_header *header)
{
	struct sample *sample;

	if (header->type != PERF_RECORD_SAMPLE) {
		sampled->side_band_records++;
		sampled->new_tasks += header->type == PERF_RECORD_FORK;
		profile->has_new_maps = true;
		profile->escaped = decode_side_band(header) ?: profile->escaped;
		return;
	}
	sample = decode_sample(header);
	if (profile->user_only && sample->in_kernel) {
		sample_free(sample);
		return;
	}
	add_to(sampled, sample);
	if (profile->nr_samples >= MOST_SAMPLES)
		thin_out(profile);
	profile->samples = grown(profile->samples, profile->nr_samples, sizeof(sample));
	profile->samples[profile->nr_samples++] = sample;
}

/* Once no process maps a deleted file, only we keep it on the disk, so its samples cannot wait. */
static bool release_deleted(struct file *file, void *context)
{
	const struct profile *profile = context;

	if (processes_have_file(file))
		return false;
	for (int i = 0; i < profile->nr_samples; i++)
		if (maps_have_file(profile->samples[i]->maps, file))
			sample_finish_with(profile->samples[i], file);
	return true;
}

void profile_tend_files(struct profile *profile)
{
	if (profile->has_new_maps)
		files_sweep(release_deleted, profile);
	profile->has_new_maps = false;
}

/* /proc does not say when a file was mapped, so it is opened at once, before it can change. */
void profile_read_processes(struct profile *profile, pid_t pid)
{
	processes_read(pid);
	files_sweep(release_deleted, profile);
}

static bool keep_deleted(struct file *file, void *context)
{
	return false;
}

void profile_classify(struct profile *profile)
{
	struct sampled all = {};

	files_sweep(keep_deleted, NULL);
	for (int i = 0; i < profile->nr_samples; i++)
		add_to(&all, profile->samples[i]);
	profile->skips_kernel = all.in_kernel < LEAST_KERNEL_SHARE * (all.in_user + all.in_kernel);
	if (!profile->skips_kernel)
		complete_by_entry_point(profile->samples, profile->nr_samples);
	for (int i = 0; i < profile->nr_samples; i++) {
		struct sample *sample = profile->samples[i];
		bool is_skipped = sample->in_kernel && profile->skips_kernel;
		enum work work = is_skipped ? SYSTEM_CALL : sample_work(sample);

		profile->cycles[work] += sample->cycles;
		if (work != MEASURING)
			add_to(&profile->kept, sample);
	}
}

double profile_cycles(const struct profile *profile, uint64_t works)
{
	double cycles = 0;

	while (works)
		cycles += profile->cycles[take_bit(&works)];
	return cycles;
}

void profile_clear(struct profile *profile)
{
	pid_t escaped = profile->escaped;

	for (int i = 0; i < profile->nr_samples; i++)
		sample_free(profile->samples[i]);
	free(profile->samples);
	locations_new_epoch();
	*profile = (struct profile){
		.user_only = profile->user_only,
		.has_new_maps = profile->has_new_maps,
		.escaped = escaped && getpgid(escaped) >= 0 ? escaped : 0,
	};
}
