/* SPDX-License-Identifier: GPL-2.0 */
/* From measurements to figures and causes. Each file calls only those that are listed before it. */
#ifndef EXPLAIN_H
#define EXPLAIN_H

#include "measure/measure.h"

/**
 * struct figure - what is known of one metric. NAN stands for n/a.
 * @value: in the metric's unit; under -r, the mean
 * @margin: how far it may be off, by chance and by being measured
 * @error: the standard error of multiplexing or sampling
 * @stddev: over the runs of -r
 * @counted: the percentage of the time for which its events ran
 * @runs: how many had a value
 * @outlier: the number of a run that lay far from the others, from 1; or 0
 */
struct figure {
	double value, margin, error, stddev, counted;
	int runs, outlier;
};

/* waiting.c */

/* A program that waits for more than this percentage of the elapsed time mostly waits. */
#define MOSTLY_WAITING	50

/* In percent of the elapsed time. NAN if the running time is unknown. */
double waiting_share(const struct readings *readings);

/* In percent of the elapsed time. for_cpu, blocked and untraced add up to share. */
struct waiting {
	double share, margin;
	double for_cpu, blocked, untraced;
	double runnable_scale, blocked_scale;	/* from the weight of a gap to its share */
};

/* It corrects the weights of the profile's gaps, so call it once for each profile. */
void divide_waiting(struct waiting *waiting, struct figure total, struct profile *profile);

/* estimate.c: a metric's operands, scaled up from the sets that counted them. */
#define NO_BATCH	(-1)

struct estimate {
	struct operands operands;
	double counted;		/* the fraction of the run, for the least counted event */
	double batches;		/* their effective number; 0 if not multiplexed */
};

void estimate_metric(struct estimate *estimate, int metric, const struct plan *plan,
		     const struct readings *readings, int left_out_batch);
/* The times and the lost records of a set, over all its batches. */
struct reading whole_reading(const struct readings *readings, int set);
/* The running time of the monitored tasks, in the set's run. */
double cpu_seconds_of(const struct readings *readings, int set);

/* margin.c */

/* The smallest margin: in points for a share, and in percent for anything else. */
#define LEAST_MARGIN	2
/* With fewer batches or samples than these, a figure is n/a. */
#define LEAST_BATCHES	3
#define LEAST_SAMPLES	10

double least_margin(int metric, double value);
/* The standard error that multiplexing leaves. NAN if there were too few time slices. */
double mux_error(int metric, const struct plan *plan, const struct readings *readings,
		 const struct estimate *whole);
/* Kish's effective sample size: the number of equal samples that would be as precise. */
double effective_samples(const struct sampled *sampled);
double sampled_margin(double share, double samples);
/* Estimates of the cycles that measuring has added: to system calls, to switches, and in all. */
double added_to_system_calls(const struct plan *plan, const struct readings *readings);
double added_to_switches(const struct readings *readings);
double disturbance(const struct plan *plan, const struct readings *readings, double busy);
double disturbed_by(int metric, const struct operands *operands, double cycles);

/* figures.c */

struct figures {
	struct figure of[MASK_BITS];	/* by metric */
	double seconds;
	struct figure waiting;		/* the metric, which is known even if it was not chosen */
	double cpu_seconds;		/* how long the counted tasks ran; NAN if unknown */
	double lost_records;
	double unsampled;		/* the percentage of the CPU time that has no samples */
	double added_in_kernel;		/* perf's work in system calls, over all the cycles */
	double added_in_switches;	/* its work in tracing them, likewise */
	double alignment_traps;
	bool has_lost_a_task;		/* to a setuid program */
	bool has_failed;		/* the command did, or it was killed */
	bool was_interrupted;		/* by a signal, though the command may have exited with 0 */
	uint64_t shut_out;		/* the metrics whose counters another program holds */
	uint64_t too_short;		/* those that had too few time slices or samples */
};

void figures_compute(struct figures *figures, const struct scope *scope, const struct plan *plan,
		     const struct readings *readings);

/* The bias of a sampled @share, if perf's own work is the fraction @added of all the cycles. */
double added_work_margin(double added, double share, bool is_in_share);

static inline const struct figure *figure_named(const struct figures *figures, const char *name)
{
	return &figures->of[metric_named(name)];
}

/* mean.c */
struct series {
	int count;
	double mean;
	double squares;		/* the sum of the squared distances from the mean */
	struct extreme {
		double value;
		int number;	/* from 1 */
	} least, most;
};

/* The figures of several repeats. It starts as zeros. */
struct mean {
	int repeats;
	struct {
		struct series value, margin, error, counted;
	} of[MASK_BITS];
	struct series seconds, waiting, waiting_margin, cpu_seconds, unsampled;
	struct series added_in_kernel, added_in_switches;
	double lost_records, alignment_traps;
	bool has_lost_a_task;
	uint64_t shut_out, too_short;
};

/* Skips a NAN. */
void series_add(struct series *series, double value);
void mean_add(struct mean *mean, const struct figures *figures);
void mean_get(const struct mean *mean, struct figures *figures);
/* The first metric whose figure has an outlier, or -1. */
int first_outlier(const struct figure *by_metric);

/* causes.c */
#define NR_CAUSES	11
/* For the profile of a program in which no cause stands out. */
#define CYCLE_PROFILE	"-e cycles"

/*
 * A cause is of one of two types. Either the samples show it directly, as certain kinds of work, or
 * it is a stall, whose share is the sum of its metrics.
 */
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
	bool spares_helpers;		/* the compiler's helpers hardly have this stall */
};

extern const struct cause causes[NR_CAUSES];
/* A cause that the samples find gets the advice for the largest of its kinds of work. */
extern const char *const advice_for_work[NR_WORKS];

/* What to do about a wait that came through @via, which may be NULL. */
const char *advice_for_wait(const char *via);

/* by-program.c */
struct program_share {
	const char *name;
	int count;			/* of its processes */
	double share;			/* of the cycles */
};

/* Returns how many programs have samples, and those in @shares, largest first, to be freed. */
int share_by_program(struct program_share **shares, const struct profile *profile);

/* diagnosis.c */

/* In percent of the cycles. A smaller cause is not named. */
#define LEAST_SHARE	10

/* A function, with its share of all the cycles or, for a wait, of the elapsed time. */
struct site {
	struct blame blame;
	double share;
};

struct hotspot {
	struct site site;
	struct site callers[MOST_FUNCTIONS];
	int nr_callers;
};

struct hotspots {
	struct hotspot of[MOST_FUNCTIONS];
	int count;
};

struct finding {
	const struct cause *cause;
	double share, margin;
	struct figure count;		/* NAN if it has none */
	const char *advice, *perf_options;
	struct hotspots where;
};

struct diagnosis {
	double samples;				/* the effective sample size */
	struct finding findings[NR_CAUSES];	/* largest first */
	int nr_findings;
	uint64_t unmeasured, shut_out;		/* masks of causes; shut_out is a subset */
	bool is_complete;			/* no cause that this user can see may be hidden */
	double unidentified, unread, stripped;	/* shares; unidentified includes unread */
	struct hotspots hottest;

	struct waiting waiting;
	bool is_mostly_waiting;
	struct hotspots waits;

	struct program_share *programs;		/* largest first */
	int nr_programs;
};

/*
 * The diagnosis refers to the profile's locations, so it lasts until the next interval.
 * It starts as zeros, and can then be used again.
 */
void diagnose(struct diagnosis *diagnosis, const struct scope *scope,
	      const struct figures *figures, struct profile *profile);

#endif
