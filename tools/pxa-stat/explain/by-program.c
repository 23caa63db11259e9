// SPDX-License-Identifier: GPL-2.0
/* Divides the cycles among the programs that ran. */
#include <math.h>

#include "explain.h"

static int compare_shares(const void *a, const void *b)
{
	const struct program_share *one = a, *other = b;

	return compare(other->share, one->share) ?: strcmp(one->name, other->name);
}

/* The program's processes in one run. A process counts for the last program that it executed. */
static int count_of(const struct program *program, const struct profile *profile)
{
	int processes = profile->is_interval ? program->processes_in_interval : program->processes;

	return fmax(round((double)processes / profile->nr_runs), 1);
}

int share_by_program(struct program_share **shares, const struct profile *profile)
{
	double total = reservoir_weight(&profile->on_cpu);
	int count = 0;

	*shares = NULL;
	for (int i = 0; i < profile->on_cpu.count; i++) {
		const struct sample *sample = profile->on_cpu.samples[i];
		int at = 0;

		while (at < count && (*shares)[at].name != sample->program->name)
			at++;
		if (at == count) {
			*shares = grown(*shares, count, sizeof(**shares));
			(*shares)[count++] = (struct program_share){
				sample->program->name, count_of(sample->program, profile),
			};
		}
		(*shares)[at].share += 100 * sample->weight / total;
	}
	qsort(*shares, count, sizeof(**shares), compare_shares);
	return count;
}
