/* SPDX-License-Identifier: GPL-2.0 */
/* What the measurements mean. Each file calls only those that come before it here. */
#ifndef EXPLAIN_H
#define EXPLAIN_H

#include "measure/measure.h"

/* estimate.c: a metric's operands, scaled up from the sets that counted them. */
#define NO_BATCH	(-1)

struct estimate {
	struct operands operands;
	double counted;		/* the part of the run, for the event that had the least */
	double batches;		/* that it rests on, as if they were all alike; 0 without turns */
};

void estimate_metric(struct estimate *estimate, int metric, const struct plan *plan,
		     const struct readings *readings, int left_out_batch);
/* For how long the watched tasks ran, in the set's run. */
double cpu_seconds_of(const struct readings *readings, int set);

/* margin.c */

/* Measuring disturbs a little. In points for a share, and in percent for anything else. */
#define LEAST_MARGIN	2
/* With less than this to go by, a figure is n/a. */
#define LEAST_BATCHES	3
#define LEAST_SAMPLES	10

/* The standard error that the turns leave. NAN if they were too few. */
double turns_error(int metric, const struct plan *plan, const struct readings *readings,
		   const struct estimate *whole);
/* As many samples of equal weight would tell as much. */
double effective_samples(const struct sampled *sampled);
double sampled_margin(double share, double samples);
/* The cycles that measuring has added, at a guess. */
double disturbance(const struct plan *plan, const struct readings *readings, double busy);
double disturbed_by(int metric, const struct operands *operands, double cycles);

/* figures.c */

/* A metric's value. NAN stands for n/a. */
struct figure {
	double value;
	double margin;
	double error;		/* the standard error of multiplexing or sampling */
	double stddev;
	double counted;		/* the percentage of the time for which its events ran */
};

struct figures {
	struct figure of[MASK_BITS];	/* by metric */
	double seconds;
	double cpu_seconds;		/* how long the counted tasks ran; NAN if unknown */
	double lost_records;
	uint64_t shut_out;		/* the metrics whose counters another program holds */
	uint64_t too_short;		/* those that had too few turns or samples */
};

void figures_compute(struct figures *figures, const struct scope *scope, const struct plan *plan,
		     const struct readings *readings);

static inline const struct figure *figure_named(const struct figures *figures, const char *name)
{
	return &figures->of[metric_named(name)];
}

/* mean.c */
struct series {
	int count;
	double mean;
	double squares;		/* the sum of the squared distances from the mean */
};

/* The figures of several repeats. It starts as zeros. */
struct mean {
	int repeats;
	struct {
		struct series value, margin, error, counted;
	} of[MASK_BITS];
	struct series seconds, cpu_seconds;
	double lost_records;
	uint64_t shut_out, too_short;
};

/* Skips a NAN. */
void series_add(struct series *series, double value);
void mean_add(struct mean *mean, const struct figures *figures);
void mean_get(const struct mean *mean, struct figures *figures);

/* causes.c */
#define NR_CAUSES	11
/* For the profile of a program in which no cause stands out. */
#define CYCLE_PROFILE	"-e cycles"

/* Either the samples find its kind of work, or it is a stall, whose share is its metrics' sum. */
struct cause {
	const char *name;
	const char *perf_options;	/* for the profile that tells more */
	const char *meaning;
	const char *advice;
	enum work work;
	const char *count;		/* the metric that counts it, or NULL */
	const char *metrics[2];
	int refill_cycles;		/* the most that a switch between processes adds to it */
	bool is_estimate;
};

extern const struct cause causes[NR_CAUSES];

/* diagnosis.c */

/* A function, with its share of all the cycles. */
struct culprit {
	const char *name;	/* each of these three may be NULL */
	const struct file *file;
	char *line;
	double share;
};

struct culprits {
	struct culprit of[MOST_FUNCTIONS];
	int count;
};

struct finding {
	const struct cause *cause;
	double share, margin;
	double count;			/* NAN if it has none */
	const char *advice, *perf_options;
	struct culprits where;
};

struct diagnosis {
	struct finding findings[NR_CAUSES];	/* largest first */
	int nr_findings;
	uint64_t unmeasured, shut_out;		/* by cause; the second is part of the first */
	bool is_complete;			/* no cause that this user can see may be hidden */
	struct culprits hottest;
};

void diagnose(struct diagnosis *diagnosis, const struct scope *scope,
	      const struct figures *figures, struct profile *profile);
void diagnosis_free(struct diagnosis *diagnosis);

#endif
