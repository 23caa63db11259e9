// SPDX-License-Identifier: GPL-2.0
/* Stores the samples of an interval or of whole runs, and sums them up by the kind of work. */
#include <unistd.h>

#include "locate.h"

/* Reading kallsyms is slow, so skip it if the kernel has less than this fraction of the cycles. */
#define LEAST_KERNEL_SHARE	0.05

static void add_to(struct sampled *sampled, const struct sample *sample)
{
	if (sample->in_kernel)
		sampled->in_kernel += sample->weight;
	else
		sampled->in_user += sample->weight;
	sampled->squares += (double)sample->weight * sample->weight;
	sampled->samples++;
}

void sampled_add(struct sampled *total, const struct sampled *part)
{
	total->in_user += part->in_user;
	total->in_kernel += part->in_kernel;
	total->squares += part->squares;
	total->samples += part->samples;
	total->new_tasks += part->new_tasks;
	total->side_band_records += part->side_band_records;
	total->traced_switches += part->traced_switches;
}

void timing_add(struct timing *total, struct timing part)
{
	total->elapsed += part.elapsed;
	total->running += part.running;
	total->uncounted += part.uncounted;
	total->own += part.own;
}

/* Under -a, a sample can come just before the run's start. */
static uint64_t since_run_start(const struct profile *profile, uint64_t time_ns)
{
	return time_ns > profile->run_start_ns ? time_ns - profile->run_start_ns : 0;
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
	process_count(sample->pid);
	sample->time_ns = since_run_start(profile, sample->time_ns);
	reservoir_add(&profile->on_cpu, sample);
}

void profile_add_gap(struct profile *profile, struct sample *sample, uint64_t start_ns,
		     uint64_t end_ns)
{
	uint64_t interval_start_ns = profile->interval_start_ns;

	if (start_ns < interval_start_ns) {
		sample_free(profile->earlier_part);
		profile->earlier_part = sample_copy(sample);
		profile->earlier_part->time_ns = since_run_start(profile, interval_start_ns);
		profile->earlier_part->weight = interval_start_ns - start_ns;
		start_ns = interval_start_ns;
	}
	sample->time_ns = since_run_start(profile, end_ns);
	sample->weight = end_ns > start_ns ? end_ns - start_ns : 0;
	reservoir_add(&profile->off_cpu, sample);
}

static void finish_with(const struct reservoir *reservoir, const struct file *file)
{
	for (int i = 0; i < reservoir->count; i++)
		if (maps_have_file(reservoir->samples[i]->maps, file))
			sample_finish_with(reservoir->samples[i], file);
}

/*
 * Once no process maps a deleted file, only our descriptor keeps its disk space in use. So resolve
 * its samples now, and let it be closed.
 */
static bool release_deleted(struct file *file, void *context)
{
	if (processes_have_file(file))
		return false;
	for (const struct profile *profile = context; profile; profile = profile->whole) {
		finish_with(&profile->on_cpu, file);
		finish_with(&profile->off_cpu, file);
	}
	return true;
}

void profile_sweep_files(struct profile *profile)
{
	if (profile->has_new_maps)
		files_sweep(release_deleted, profile);
	profile->has_new_maps = false;
}

/* /proc does not say when a file was mapped, so it is opened at once, before it can change. */
void profile_read_processes(struct profile *profile, const struct pids *pids)
{
	processes_read(pids);
	files_sweep(release_deleted, profile);
}

static bool keep_deleted(struct file *file, void *context)
{
	return false;
}

void profile_classify(struct profile *profile, bool needs_kernel)
{
	const struct reservoir *on_cpu = &profile->on_cpu;
	struct sampled all = {};

	files_sweep(keep_deleted, NULL);
	for (int i = 0; i < on_cpu->count; i++)
		add_to(&all, on_cpu->samples[i]);
	profile->skips_kernel = !needs_kernel &&
				all.in_kernel < LEAST_KERNEL_SHARE * (all.in_user + all.in_kernel);
	if (!profile->skips_kernel)
		complete_by_entry_point(on_cpu->samples, on_cpu->count);
	for (int i = 0; i < on_cpu->count; i++) {
		struct sample *sample = on_cpu->samples[i];
		bool is_skipped = sample->in_kernel && profile->skips_kernel;
		enum work work = is_skipped ? SYSTEM_CALL : sample_work(sample);

		profile->cycles[work] += sample->weight;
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

static void move_samples(struct reservoir *to, struct reservoir *from)
{
	for (int i = 0; i < from->count; i++)
		reservoir_add(to, from->samples[i]);
	from->count = 0;
}

/* A gap that is still open is left out, to be charged whole to the task that ends it. */
static void move_to_whole(struct profile *profile, bool is_last)
{
	struct profile *whole = profile->whole;

	if (profile->ends_in_guess && !is_last) {
		struct sample *guess = profile->off_cpu.samples[--profile->off_cpu.count];

		if (!profile->off_cpu.count) {
			sample_free(profile->earlier_part);
			profile->earlier_part = NULL;
		}
		sample_free(guess);
	}
	if (profile->earlier_part)
		reservoir_add(&whole->off_cpu, profile->earlier_part);
	profile->earlier_part = NULL;
	move_samples(&whole->on_cpu, &profile->on_cpu);
	move_samples(&whole->off_cpu, &profile->off_cpu);
	timing_add(&whole->timing, profile->timing);
	whole->nr_runs = profile->nr_runs;
}

void profile_next_interval(struct profile *profile, bool is_last)
{
	pid_t escaped = profile->escaped;

	if (profile->whole)
		move_to_whole(profile, is_last);
	reservoir_clear(&profile->on_cpu);
	reservoir_clear(&profile->off_cpu);
	sample_free(profile->earlier_part);
	locations_new_epoch();
	programs_next_interval();
	*profile = (struct profile){
		.user_only = profile->user_only,
		.nr_runs = profile->nr_runs,
		.run_start_ns = profile->run_start_ns,
		.is_interval = true,
		.whole = profile->whole,
		.has_new_maps = profile->has_new_maps,
		.escaped = escaped && getpgid(escaped) >= 0 ? escaped : 0,
	};
}
