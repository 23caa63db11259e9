/* SPDX-License-Identifier: GPL-2.0 */
/* Counting and sampling during a run. Each file calls only those that are listed before it. */
#ifndef MEASURE_H
#define MEASURE_H

#include "locate/locate.h"
#include "plan/plan.h"

/* signals.c */

/* Blocks the signals that we handle, and returns a signalfd from which to read them. */
int signals_hold(bool has_command);
/* In the child: undoes signals_hold(). */
void signals_restore(void);
/* Names the child to which signals are forwarded, or with 0, stops forwarding them. */
void signals_pass_to(pid_t child);
/* Reads the pending signals. Returns the last one so far that asked us to stop, or 0. */
int signals_take(void);
/*
 * Waits until @fd is writable. Returns false if we were asked to stop and its reader has stalled.
 */
bool signals_wait_to_write(int fd);

/* command.c */
struct command {
	char **words;
	pid_t pid;
	int go;		/* a byte written here lets the child go on to exec */
	int failure;	/* where it writes its errno if it cannot */
	uint64_t cpu_ns;	/* what it and its children used, once it has ended */
};

/* How a command ended. */
struct ending {
	int status;	/* as a shell would give it */
	int signal;	/* that killed it, or 0 */
};

/* Call it once, first. Saves the state that each run inherits, and raises our RLIMIT_NOFILE. */
void command_set_up(void);
/*
 * Forks a child that waits before its exec, so that events can be opened on it. It exits if we do.
 */
void command_prepare(struct command *command, char **words);
/* Returns after the exec. Exits if the command cannot be run. */
void command_start(struct command *command);
void command_cancel(struct command *command);
bool command_has_ended(struct command *command, struct ending *ending);

/* target.c: the processes of -p. */
struct target {
	struct pids pids;
	int unwatched_children;		/* the descendants that --children would add */
};

/* Call it once, first. Exits if a process does not exist. */
void target_set_up(const struct options *options);
/* A descriptor that becomes readable when one of the named processes ends, or -1 if all have. */
int target_live_pidfd(void);
void target_find(struct target *target, const struct options *options);

/* counters.c */
#define EVERY_TASK	(-1)
/* The sampling rate at the start of a run. */
#define FIRST_HZ	1000

/* A set's totals, summed over all the monitored tasks. */
struct reading {
	uint64_t count[NR_COUNTERS];	/* in the order of the set's bits */
	uint64_t enabled_ns, running_ns;
	uint64_t lost;			/* records for which the ring had no room */
};

/* A set, opened on one task. */
struct group {
	int set;
	bool starts_at_exec;
	int fds[NR_COUNTERS];		/* fds[0] is the group leader */
	int nr_fds;
};

/* The open events of one run. */
struct counters {
	const struct scope *scope;
	const struct plan *plan;
	int run;
	uint64_t first_sets;		/* the sets that are enabled at the start */
	struct group *groups;
	int nr_groups;
};

/* Whether opening an event failed only because its thread is ending, or starting another. */
bool thread_is_changing(int error);
/* Opens this run's sets of one PMU. Returns false, with errno set, if the task is changing. */
bool counters_open(struct counters *counters, enum pmu pmu, pid_t task, bool starts_at_exec);
/* Returns this run's first set of that @role that is per-task and not multiplexed, or -1. */
int counters_find_set(const struct counters *counters, enum set_role role);
int counters_per_task(const struct counters *counters);
void counters_start(const struct counters *counters);
void counters_enable(const struct counters *counters, int set, bool enable);
void counters_set_rate(const struct counters *counters, int set, long hz);
/*
 * These three return false while a task is in the middle of inheriting or dropping a group.
 * A pinned set that has lost its counters leaves @total as it is.
 */
bool counters_read(const struct counters *counters, int set, struct reading *total);
/* For how long the tasks have run. Call it only in a run that has samples. */
bool counters_running_ns(const struct counters *counters, uint64_t *ns);
bool counters_are_whole(const struct counters *counters, int first_group);
void counters_close_from(struct counters *counters, int first_group);

/* attach.c: each of these exits on failure. */
void attach_to_child(struct counters *counters, pid_t child);
void attach_to_processes(struct counters *counters, struct target *target,
			 const struct options *options);
void attach_to_system(struct counters *counters);

/* ring.c: where the kernel writes a set's records. */
struct ring {
	struct perf_event_mmap_page *page;	/* NULL if this run lacks the set */
	int fd;
	uint32_t size;
	uint64_t head, tail;
	struct perf_event_header *copy;		/* room for a record that cannot be read in place */
};

/* Call it once, before any event is opened. */
void ring_set_up(const struct options *options);
/* Returns false, with errno set, if we may not lock so much memory. */
bool ring_open(struct ring *ring, const struct counters *counters, int set, uint32_t size);
uint32_t ring_unread_bytes(const struct ring *ring);
/* Latches the ring's head. ring_peek() and ring_next() return the records up to it, then NULL. */
void ring_begin_read(struct ring *ring);
const struct perf_event_header *ring_peek(const struct ring *ring);
/* Consumes @record, which frees its room in the ring, and returns the next one. */
const struct perf_event_header *ring_next(struct ring *ring,
					  const struct perf_event_header *record);
void ring_close(struct ring *ring);

/* switch-records.c */
struct descriptors {
	int *fds;
	int count;
};

/* Opens an event on every thread of the known processes. If one fails, @events stays empty. */
void switch_records_open(struct descriptors *events, int ring_fd);
void switch_records_close(struct descriptors *events);

/* tracer.c */

/* The clock, the program's running time and ours, at the start of a stretch of time. */
struct window {
	uint64_t start_ns, running_ns, own_ns;
};

/**
 * struct tracer - the tracing of context switches
 * @counters: the run's events
 * @ring: for the samples and the records of the switches
 * @set: whose event takes those samples
 * @takes_samples: that event is enabled
 * @records: the events that write the records, if they are open
 * @credit: how many more switches would still count as few
 * @wake_ups: how often we have woken since @ring was last read
 * @read_ns: when @ring was last read
 * @fill_ns: how long it takes to fill, at the rate before that
 * @window: since the waiting was last measured
 * @waiting: the part of the window before that in which the program waited
 * @idle_since_ns: when that waiting began, if it all lay at the window's end
 */
struct tracer {
	const struct counters *counters;
	struct ring ring;
	int set;
	bool takes_samples;
	struct descriptors records;
	double credit;
	unsigned int wake_ups;
	uint64_t read_ns, fill_ns;
	struct window window;
	double waiting;
	uint64_t idle_since_ns;
};

void tracer_open(struct tracer *tracer, const struct counters *counters);
/* Call it once the tasks' events are enabled. */
void tracer_start(struct tracer *tracer);
/* Call it once at each of our wake-ups. */
bool tracer_wants_read(struct tracer *tracer);
/* Call it after each read of the ring, with the bytes and the switches that were in it. */
void tracer_adjust(struct tracer *tracer, const struct profile *profile, uint32_t bytes,
		   int switches, uint64_t now_ns);
void tracer_close(struct tracer *tracer);

/* sampler.c */
struct sampler {
	const struct counters *counters;
	struct ring ring;
	struct tracer tracer;
	int set;
	long hz;
	long samples;		/* in this run or interval */
};

void sampler_open(struct sampler *sampler, const struct counters *counters);
void sampler_read(struct sampler *sampler, struct profile *profile, struct sampled *sampled);
/* How long the rings may go unread. */
uint64_t sampler_wait_ns(const struct sampler *sampler);
void sampler_close(struct sampler *sampler);

/* readings.c */

/*
 * The counts of multiplexing round n go into batch n % NR_BATCHES. The spread between the batches
 * gives the margins.
 */
#define NR_BATCHES	16

/**
 * struct readings - all that was measured in an interval, or in the runs of one repeat
 * @of: the counts, by set and by batch
 * @nr_runs: how many of the plan's runs have ended
 * @sampled: the totals of the samples
 * @seconds: the elapsed time of one run
 * @timing: the elapsed and the running time of all those runs
 * @alignment_traps: of the whole board, in the first run
 * @has_lost_a_task: the kernel took the events off a setuid program
 * @wake_ups: how often we were switched in, in the first run
 * @own_seconds: our own CPU time, in the first run
 */
struct readings {
	struct reading of[MASK_BITS][NR_BATCHES];
	int nr_runs;
	struct sampled sampled;
	double seconds;
	struct timing timing;
	double alignment_traps;
	bool has_lost_a_task;
	double wake_ups, own_seconds;
};

void reading_add_increase(struct reading *sum, const struct reading *now,
			  const struct reading *before);
/* Adds one interval of -I to the total of its run. */
void readings_add(struct readings *total, const struct readings *interval);

/* multiplex.c */

/* The order of one PMU's sets in this round. */
struct rotation {
	int sets[MASK_BITS];
	int nr_sets, now, round;
};

struct mux {
	const struct counters *counters;
	struct rotation rotations[NR_PMUS];
	struct reading totals[MASK_BITS];		/* as last read */
};

/* Call it before the counters are opened. Returns the sets that are enabled at the start. */
uint64_t mux_begin(struct mux *mux, const struct counters *counters);
void mux_rotate(struct mux *mux, struct readings *readings);
/* How many sets a round of multiplexing has. It is 0 if nothing is multiplexed. */
int mux_nr_sets(const struct mux *mux);
uint64_t mux_slice_ns(const struct mux *mux, uint64_t age_ns, uint64_t rotation_ns);
/* Adds what has been counted since the sets were last read. */
void mux_collect(struct mux *mux, struct readings *readings);

/* run.c: one stretch of counting, which is a run of the command or the time until Ctrl-C. */
#define NO_DEADLINE	UINT64_MAX

/**
 * struct run - one stretch of counting
 * @options: the command line
 * @readings: where the counts go
 * @profile: where the samples go
 * @target: the processes of -p, which are found anew for each run
 * @counters: the open events
 * @command: the child that runs the user's command
 * @mux: the order of the multiplexed sets
 * @sampler: the ring buffers
 * @start_ns: by CLOCK_MONOTONIC; the next three count from here
 * @elapsed_ns: when run_wait() last read the clock
 * @next_slice_ns: when the sets are next rotated
 * @next_read_ns: when the ring buffers are next read
 * @own_ns: our CPU time, when run_wait() last returned
 * @own_switches: how often we had been switched out by then
 * @running_seconds: the tasks' running time by then
 * @alignment_traps: the board's total by then
 * @stop_signal: not 0 once the user has asked us to stop
 * @ending: how the command ended
 */
struct run {
	const struct options *options;
	struct readings *readings;
	struct profile *profile;
	struct target *target;
	struct counters counters;
	struct command command;
	struct mux mux;
	struct sampler sampler;
	uint64_t start_ns;
	uint64_t elapsed_ns, next_slice_ns, next_read_ns;
	uint64_t own_ns;
	long own_switches;
	double running_seconds, alignment_traps;
	int stop_signal;
	struct ending ending;
};

static inline bool run_is_sampled(const struct run *run)
{
	return run->sampler.ring.page;
}

/* Call it once, before the first run. Exits if a process of -p does not exist. */
void run_set_up(const struct options *options);
/* Runs the command to its end, with no events. */
void run_unmeasured(const struct options *options);
/* Returns false if a signal came first, and then nothing has run. */
bool run_start(struct run *run);
/*
 * Returns true when the run has ended, and false at @deadline_ns after its start. Either way,
 * what was measured meanwhile has been added to the readings and the profile.
 */
bool run_wait(struct run *run, uint64_t deadline_ns);
/* After the command's end: adds the CPU time that it used while its events were off. */
void run_add_uncounted(const struct run *run, struct readings *readings, struct profile *profile);
void run_close(struct run *run);

#endif
