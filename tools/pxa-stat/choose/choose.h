/* SPDX-License-Identifier: GPL-2.0 */
/* What to measure. Each file calls only those that come before it here. */
#ifndef CHOOSE_H
#define CHOOSE_H

#include "kernel.h"

/* board.c */
#define PMUS	"/sys/bus/event_source/devices/"

const char *chip_name(void);
bool driver_is_loaded(void);
/* A file of /proc/sys/kernel, or 0 if it cannot be read. */
long kernel_setting(const char *name);
/* These three return NAN if the kernel does not say. */
double available_bytes(void);
double idle_seconds(void);
double alignment_traps(void);
/* What the kernel does with a program's unaligned access, in its own word, or NULL. */
const char *alignment_mode(void);
/* Whether we can take this much, and as much again for working on it. */
bool can_spare_memory(double bytes);

/* events.c */
#define NR_PMNS		4
/* With the two of Kirkwood's L2. */
#define NR_COUNTERS	6

enum pmu { PMU_CORE, PMU_MC, PMU_SOFTWARE, NR_PMUS };
enum mode { BOTH_MODES, USER_MODE, KERNEL_MODE };

struct event {
	const char *name;	/* in formulas */
	const char *sysfs_name;
	enum pmu pmu;
	uint8_t counters;	/* bit n is set if counter n can count it */
	enum mode mode;		/* an event of one mode comes from the samples */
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
/* The metrics of a group, one metric, or "all", in either case of letters; 0 if there is none. */
uint64_t metrics_called(const char *name);
uint64_t default_metrics(void);
const char *group_names(void);
/* These two depend on the chip. */
const char *metric_formula(int metric);
bool metric_is_estimate(int metric);
bool metric_is_share(int metric);
bool metric_is_count(int metric);
/* In CSV and JSON. */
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

/* options.c */
enum format { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON };

/* How far a metric may move from its baseline. The sign gives the direction, even of 0. */
struct limit {
	int metric;
	double percent;
};

struct options {
	uint64_t metrics;		/* 0 without -M */
	bool all_metrics;		/* -M all, which asks for none by name */
	char **command;			/* NULL if there is none */
	struct pids pids;		/* of -p */
	bool children;
	bool system_wide;
	unsigned int interval_ms;	/* 0 without -I */
	unsigned int repeats;		/* 0 without -r */
	unsigned int warmups;
	bool exact;
	bool verbose;
	bool list;
	bool help;
	enum format format;
	const char *output, *html, *folded;
	const char *baseline;
	struct limit *limits;
	int nr_limits;
};

/* Exits on a mistake. */
void options_parse(struct options *options, int argc, char **argv);
void options_print_help(void);

/* chip.c */
struct chip {
	bool has_pmu[NR_PMUS];
	uint32_t type[NR_PMUS];		/* for perf_event_attr */
	uint64_t events;		/* those that it has, of those asked about */
	uint64_t config[MASK_BITS];	/* for perf_event_attr, by event */
	double dram_burst_mib;		/* NAN if the driver does not know it */
	bool samples_from_a_timer;
};

void chip_describe(struct chip *chip, uint64_t wanted_events);
/* For an event that counts, once it is enabled. */
struct perf_event_attr chip_attr(const struct chip *chip, int event, bool user_only);

/* trial.c: these open events on ourselves or on the whole board, and return 0 or an errno. */
int try_to_count(const struct chip *chip, uint64_t some_events, bool system_wide, bool user_only);
int try_to_sample_user_mode(const struct chip *chip);

/* scope.c: what this user can measure on this chip, of what was asked for. */
struct scope {
	struct chip chip;
	uint64_t metrics;
	bool system_wide;
	bool has_profile;	/* cycles are sampled */
	bool has_waits;		/* so is the time off the CPU */
	bool has_stacks;	/* whole stacks are to be shown */
	bool user_only;		/* the kernel's own events are off limits */
};

/* Says what is left out and why. Exits if that leaves nothing, or -M asked for it. */
void scope_find(struct scope *scope, const struct options *options, uint64_t wanted_metrics);
bool scope_is_user_only(const struct scope *scope, int metric);

/* plan.c */

enum set_role { COUNTS, SAMPLES_CYCLES, TRACES_SWITCHES };

/* Events that are counted together, as one perf group. */
struct set {
	uint64_t events;
	enum pmu pmu;
	int run;
	bool takes_turns;	/* with the others of its PMU */
	enum set_role role;
	bool counts_by_samples;	/* since it leaves the kernel out */
};

struct plan {
	const struct chip *chip;
	uint64_t needs[MASK_BITS];	/* by metric: the events to count together */
	struct set sets[MASK_BITS];
	int nr_sets;
	int nr_runs;
	uint64_t shut_out;		/* events whose counters another program holds */
};

void plan_make(struct plan *plan, const struct scope *scope, bool exact);

#endif
