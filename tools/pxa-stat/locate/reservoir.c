// SPDX-License-Identifier: GPL-2.0
/* Keeps weighted samples in constant memory, however many are added. */
#include "locate.h"

#define MOST_SAMPLES			2000
#define SAMPLES_AFTER_DOWNSAMPLING	1500

double reservoir_weight(const struct reservoir *reservoir)
{
	double weight = 0;

	for (int i = 0; i < reservoir->count; i++)
		weight += reservoir->samples[i]->weight;
	return weight;
}

/*
 * Makes room, by sampling with probability proportional to weight. A sample that is lighter than a
 * fair part of the total is either dropped or raised to that weight, with the odds that preserve
 * its expected weight. So every part of the run keeps its share, though the early samples are the
 * lighter ones.
 */
static void downsample(struct reservoir *reservoir)
{
	double fair_part = reservoir_weight(reservoir) / SAMPLES_AFTER_DOWNSAMPLING;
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
		downsample(reservoir);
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
