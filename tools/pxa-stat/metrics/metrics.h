/* SPDX-License-Identifier: GPL-2.0 */
/* Events, and the metrics made of them. Each file calls only those that are listed before it. */
#ifndef METRICS_H
#define METRICS_H

#include "board.h"

/* events.c */
#define NR_PMNS		4
/* PMN0-3, and the two counters of Kirkwood's L2. */
#define NR_COUNTERS	6

enum pmu { PMU_CORE, PMU_MC, PMU_SOFTWARE, NR_PMUS };
enum mode { BOTH_MODES, USER_MODE, KERNEL_MODE };

/* How often an event can happen: in every cycle, only at a miss, or once for a DRAM command. */
enum event_kind { PER_CYCLE, PER_MISS, PER_DRAM_COMMAND };

/**
 * struct event - something that a PMU can count
 * @name: in formulas
 * @sysfs_name: in the PMU's events directory
 * @pmu: which counts it
 * @counters: bit n is set if counter n can count it
 * @mode: an event of one mode is not counted, but comes from the samples
 * @kind: bounds how many of them measuring can add
 */
struct event {
	const char *name;
	const char *sysfs_name;
	enum pmu pmu;
	uint8_t counters;
	enum mode mode;
	enum event_kind kind;
};

extern const struct event events[];
extern const int nr_events;
extern const char *const pmu_names[NR_PMUS];

/* Returns -1 if there is none. */
int event_named(const char *name);
uint64_t cycles_event(void);
uint64_t events_of_pmu(enum pmu pmu);
uint64_t sampled_events(void);
/* Whether the counters of one PMU can hold these events at once. */
bool events_fit(uint64_t some_events);

/* metrics.c */
struct metric {
	const char *group;
	const char *name;
	const char *unit;
	const char *formula;
	const char *description;
	const char *on_kirkwood;	/* its formula there, if that differs; it is exact */
	bool is_estimate;		/* even when nothing is multiplexed */
};

extern const struct metric metrics[];
extern const int nr_metrics;

/* Returns -1 if there is none. */
int metric_named(const char *name);
/* Returns the mask for a group, a metric or "all", ignoring case; 0 for an unknown name. */
uint64_t metrics_called(const char *name);
uint64_t default_metrics(void);
const char *group_names(void);
/* These two depend on the chip. */
const char *metric_formula(int metric);
bool metric_is_estimate(int metric);
bool metric_is_share(int metric);
bool metric_is_count(int metric);
/* How many decimals the metric has in CSV and JSON. */
int metric_decimals(int metric);

/* formula.c */
struct operands {
	double count[MASK_BITS];	/* by event */
	double duration_time, waiting_time;
	double dram_burst_mib;
	double alignment_traps;
};

/* What a formula names, directly or through other metrics. */
struct uses {
	uint64_t events;
	uint64_t metrics;
};

/* In the metric's unit. NAN if it divides by zero. */
double formula_value(int metric, const struct operands *operands);
const struct uses *formula_uses(int metric);
uint64_t metrics_using(uint64_t some_events);

#endif
