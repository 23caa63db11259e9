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
/* The times and the lost records of a set, over all its batches. */
struct reading whole_reading(const struct readings *readings, int set);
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
/* The cycles that measuring has added, at a guess: to the system calls, and in all. */
double added_to_system_calls(const struct plan *plan, const struct readings *readings);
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
	double unsampled;		/* the percentage of the CPU time that has no samples */
	double added_in_kernel;		/* perf's work in system calls, over all the cycles */
	double alignment_traps;
	bool has_lost_a_task;		/* to a setuid program */
	uint64_t shut_out;		/* the metrics whose counters another program holds */
	uint64_t too_short;		/* those that had too few turns or samples */
};

void figures_compute(struct figures *figures, const struct scope *scope, const struct plan *plan,
		     const struct readings *readings);

/* How far perf's own work moves a sampled @share, which includes the system calls or not. */
double added_kernel_margin(const struct figures *figures, double share, bool has_system_calls);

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
	struct series seconds, cpu_seconds, unsampled, added_in_kernel;
	double lost_records, alignment_traps;
	bool has_lost_a_task;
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

/* Either the samples find its kinds of work, or it is a stall, whose share is its metrics' sum. */
struct cause {
	const char *name;
	const char *perf_options;	/* for the profile that tells more */
	const char *meaning;
	uint64_t works;			/* 0 for a stall */
	uint64_t hidden_by;		/* the kinds of unknown code that it could be in */
	const char *count;		/* the metric that counts it, or NULL */
	bool is_estimate;

	/* For a stall: */
	const char *advice;
	const char *metrics[2];
	int refill_cycles;		/* the most that a switch between processes adds to it */
	bool spares_helpers;		/* which hardly touch memory */
};

extern const struct cause causes[NR_CAUSES];
/* A cause that the samples find gets the advice for the largest of its kinds of work. */
extern const char *const advice_for_work[NR_WORKS];

/* diagnosis.c */

/* In percent of the cycles. A smaller cause is not named. */
#define LEAST_SHARE	10

/* A function, with its share of all the cycles. */
struct culprit {
	struct blame blame;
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
	double unidentified, unread, stripped;	/* shares; the second is part of the first */
	struct culprits hottest, callers[MOST_FUNCTIONS];
};

/* The diagnosis refers to the profile's locations, so it lasts until that is cleared. */
void diagnose(struct diagnosis *diagnosis, const struct scope *scope,
	      const struct figures *figures, struct profile *profile);

#endif
