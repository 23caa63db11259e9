// SPDX-License-Identifier: GPL-2.0
/* Keeps weighted samples in constant memory, however many are added. */
#include "locate.h"

#define MOST_SAMPLES		2000
#define SAMPLES_AFTER_THINNING	1500

double reservoir_weight(const struct reservoir *reservoir)
{
	double weight = 0;

	for (int i = 0; i < reservoir->count; i++)
		weight += reservoir->samples[i]->weight;
	return weight;
}

/*
 * Makes room. A sample that is lighter than a fair part of the total either goes, or takes on that
 * weight, with the odds that leave its expected weight as it was. The early samples of a run are
 * the light ones, since the rate falls, so every part of the run keeps its share.
 */
static void thin_out(struct reservoir *reservoir)
{
	double fair_part = reservoir_weight(reservoir) / SAMPLES_AFTER_THINNING;
	int kept = 0;

	for (int i = 0; i < reservoir->count; i++) {
		struct sample *sample = reservoir->samples[i];

		if (sample->weight <= fair_part * random() / RAND_MAX) {
			sample_free(sample);
			continue;
		}
		if (sample->weight < fair_part)
			sample->weight = fair_part;
		reservoir->samples[kept++] = sample;
	}
	reservoir->count = kept;
}

void reservoir_add(struct reservoir *reservoir, struct sample *sample)
{
	if (reservoir->count >= MOST_SAMPLES)
		thin_out(reservoir);
	reservoir->samples = grown(reservoir->samples, reservoir->count, sizeof(sample));
	reservoir->samples[reservoir->count++] = sample;
}

void reservoir_clear(struct reservoir *reservoir)
{
	for (int i = 0; i < reservoir->count; i++)
		sample_free(reservoir->samples[i]);
	free(reservoir->samples);
	*reservoir = (struct reservoir){};
}
