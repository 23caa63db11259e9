/* SPDX-License-Identifier: GPL-2.0 */
/* From samples to the code to blame. Each file calls only those that are listed before it. */
#ifndef LOCATE_H
#define LOCATE_H

#include "symbols/symbols.h"

/* maps.c: an address space at one moment. NULL is an empty one. */
struct maps;

struct mapping {
	uint32_t start, end, offset;
	struct file *file;
};

/* Takes over the references to @maps and to the file. Other holders of @maps see no change. */
struct maps *maps_with(struct maps *maps, struct mapping mapping);
const struct mapping *maps_find(const struct maps *maps, uint32_t address);
/* These two return 0 and NULL where nothing is mapped. */
uint32_t maps_word(const struct maps *maps, uint32_t address);
struct location *maps_location(const struct maps *maps, uint32_t address);
bool maps_have_file(const struct maps *maps, const struct file *file);
struct maps *maps_get(struct maps *maps);
void maps_put(struct maps *maps);

/* programs.c: the processes that have the same name are one program. */
struct program {
	char name[16];
	int processes;			/* that started or were sampled, in the whole run */
	int processes_in_interval;
	struct program *next;
};

/* Programs are never freed. The name is cut to the length that the kernel keeps. */
struct program *program_named(const char *name);
/* Intervals are numbered from 1. */
unsigned int programs_interval(void);
void programs_next_interval(void);

/* processes.c: the address space and the name of each live process. */
void process_map(const struct region *region);
void process_exec(pid_t pid, uint64_t time_ns);
void process_rename(pid_t pid, const char *name);
/* For a new thread, @pid is the same as @parent. */
void process_fork(pid_t pid, pid_t parent, uint64_t time_ns);
void process_thread_exit(pid_t pid);
/* Whether it has left its old program, and has yet to map the new one. */
bool process_is_in_exec(pid_t pid);
/* Returns a reference. */
struct maps *process_maps(pid_t pid);
/* Returns NULL for a process that is unknown, such as a kernel thread. */
const struct program *process_program(pid_t pid);
/* Adds the process to its program's count, unless it is there already. */
void process_count(pid_t pid);
bool processes_have_file(const struct file *file);
/* The caller frees the IDs. */
struct pids processes_known(void);
/* From /proc. With an empty list, it reads every process. */
void processes_read(const struct pids *pids);
void processes_forget(void);

/* syscalls.c */

/* The register that holds a system call's number. */
#define SYSCALL_REGISTER	7

/* Returns NULL if the toolchain's headers lack the number. */
const char *syscall_name(uint32_t number);
/* Whether the call reads or writes a block that is so large that the call's own cost is small. */
bool is_large_transfer(uint32_t number, uint32_t third_argument);
bool is_wait_for_child(uint32_t number);

/* tailcalls.c: the frame that is missing between the Arm call at @call and @callee, or NULL. */
struct location *tail_caller(struct maps *maps, uint32_t call, const struct function *callee);

/* stacks.c: a stored sample. Its stack is unwound only when, and as far as, it is asked about. */

/* A stored frame. Unlike a struct location, it stays valid after locations_new_epoch(). */
struct frame {
	struct file *file;
	uint32_t offset;
};

/**
 * struct sample - a task's call stacks at one moment, on the CPU or off it
 * @time_ns: once it is stored, since the start of its run. Off the CPU, it is the gap's end.
 * @pid: the process
 * @tid: the thread
 * @weight: on the CPU, the cycles that it stands for; off it, the gap's nanoseconds
 * @in_kernel: the task was in the kernel
 * @maps: its address space at that moment
 * @program: its process's name at that moment
 * @is_runnable: off the CPU, it waited only for the CPU
 * @follows_exit: the gap began with an exit, so it may hold the kernel's freeing of a process
 * @has_short_stack: off the CPU, it has only SWITCH_STACK_BYTES of its stack
 * @kernel_chain: the kernel's frames, innermost first
 * @nr_kernel_frames: how many there are
 * @pc: in user mode
 * @sp: likewise
 * @in_syscall: the instruction before @pc is a system call
 * @is_large_transfer: that call reads or writes a large block
 * @syscall: that call's number
 * @unwinder: at the last of @frames. It has no stack once the outermost frame has been found.
 * @frames: the user frames that have been unwound so far, innermost first
 * @nr_frames: how many there are
 * @is_classified: sample_work() has set the fields below
 * @outermost_helper: the depth of the outermost of the compiler's helpers, or 0
 * @has_cut_chain: the kernel's chain ends before it shows the way into the kernel
 * @lacks_stack: the kernel could copy none of the user stack
 * @work: what the cycles went to
 */
struct sample {
	uint64_t time_ns;
	pid_t pid, tid;
	float weight;
	bool in_kernel;
	struct maps *maps;
	const struct program *program;
	bool is_runnable, follows_exit, has_short_stack;

	uint32_t *kernel_chain;
	int nr_kernel_frames;

	uint32_t pc, sp;
	bool in_syscall, is_large_transfer;
	uint32_t syscall;
	struct unwind_frame unwinder;
	struct frame *frames;
	int nr_frames;

	bool is_classified;
	int outermost_helper;
	bool has_cut_chain, lacks_stack;
	enum work work;
};

/* Call it once the maps and the registers are set. It copies the stack. */
void sample_set_stack(struct sample *sample, const void *stack, uint32_t size);
/* Replaces the stack with a copy of @lender's. Neither may have been unwound. */
void sample_take_stack(struct sample *sample, const struct sample *lender);
/* Each returns NULL beyond the outermost frame that can be found. */
struct location *user_frame(struct sample *sample, int depth);
struct location *kernel_frame(const struct sample *sample, int depth);
/* The function that was running. */
struct location *innermost_frame(struct sample *sample);
enum work sample_work(struct sample *sample);
/* Resolves all the sample's frames and lines in @file, which is about to be closed. */
void sample_finish_with(struct sample *sample, const struct file *file);
/* @sample must not have been unwound. */
struct sample *sample_copy(const struct sample *sample);
void sample_free(struct sample *sample);

/* reservoir.c: a bounded number of samples that stand for all that were added. */
struct reservoir {
	struct sample **samples;
	int count;
};

/* Takes over @sample. */
void reservoir_add(struct reservoir *reservoir, struct sample *sample);
double reservoir_weight(const struct reservoir *reservoir);
void reservoir_clear(struct reservoir *reservoir);

/* entries.c: completes the samples whose own stacks do not tell enough. */
void complete_by_entry_point(struct sample **samples, int count);

/* blame.c: the place in the user's own code to which a sample is charged. */
struct blame {
	struct location *location;
	const char *function;		/* an inlined one, if that is the user's; NULL if unknown */
	const char *line;
	const char *via;		/* the system call or library function that it used */
	const struct program *program;	/* only for a wait */
	int depth;			/* of the location, in the sample's stack */
};

/* Whether the code has no name, but an address that addr2line can look up. */
bool has_only_an_address(const struct blame *blame);

/* These return false if there is nobody to blame. All but the last give a line. */
bool blame_call_site(struct sample *sample, struct blame *blame);
bool blame_wait(struct sample *sample, struct blame *blame);
/* The caller of the innermost frame. */
bool blame_caller(struct sample *sample, struct blame *blame);
/* Turns @blame, which is for this sample, into the user's function that called it. */
bool blame_next_caller(struct sample *sample, struct blame *blame);
bool blame_function(struct sample *sample, struct blame *blame);

/* records.c */

/*
 * The user stack that a sample copies, which is most of its cost. This much reaches from inside
 * printf("%f") to the caller.
 */
#define STACK_BYTES	3072
/* The most ring space that one sample needs, unless the kernel stack is very deep. */
#define SAMPLE_BYTES	(STACK_BYTES + 512)

/*
 * The kernel cuts a stack's copy short at the end of user space, and warns if the rest is not a
 * multiple of 8 bytes. Our driver avoids that, but the kernel's own events do not. So a switch asks
 * only for what every process has above its stack: its auxiliary vector and its arguments.
 */
#define SWITCH_STACK_BYTES	208

struct task_ids {
	uint32_t pid, tid;
};

/* These ask for the records that the functions below read. The last two share a ring. */
void records_request_on_cpu(struct perf_event_attr *attr);
void records_request_off_cpu(struct perf_event_attr *attr);
void records_request_switches(struct perf_event_attr *attr);
uint64_t record_time_ns(const struct perf_event_header *header);
/* Whose record it is, for any but a sample. */
struct task_ids record_task(const struct perf_event_header *header);
struct sample *decode_sample(const struct perf_event_header *header);
/* Applies an mmap, comm, fork or exit record. Returns a process that has lost its events, or 0. */
pid_t decode_side_band(const struct perf_event_header *header);

/* sleepers.c */

/* A sample of a thread that is off the CPU now, as far as /proc shows it. */
struct sample *sample_from_proc(pid_t pid, pid_t tid, bool with_stack);
/* Takes the long stack of @seen, which is from /proc, if the thread is still at that place. */
bool lengthen_from(struct sample *sample, const struct sample *seen);
/* Gives each short stack the outer frames of a long one that agrees with it. */
void lengthen_from_others(const struct reservoir *gaps);

/* profile.c: the samples of an interval, or of whole runs. */
struct sampled {
	double in_user, in_kernel;	/* cycles */
	double squares;			/* the sum of each sample's cycles, squared */
	double samples, new_tasks, side_band_records, traced_switches;
};

/* The elapsed time of one or more runs, in seconds. */
struct timing {
	double elapsed;
	double running;			/* a monitored task was on the CPU, with its events on */
	double uncounted;		/* it was on the CPU, but the kernel had taken them off */
	double own;			/* we were on the CPU */
};

/**
 * struct profile - the stored samples of an interval, or of whole runs
 * @user_only: samples in the kernel are dropped
 * @on_cpu: the samples of the cycles
 * @off_cpu: the gaps in which no monitored task ran
 * @nr_runs: how many runs they are from
 * @timing: of those runs together
 * @run_start_ns: of the present run, by CLOCK_MONOTONIC
 * @is_interval: this is an interval of -I
 * @whole: where an interval's samples go afterwards; NULL if nothing reports on the whole run
 * @interval_start_ns: by CLOCK_MONOTONIC
 * @earlier_part: of the gap that was open when the interval began, the part before that
 * @ends_in_guess: the last of @off_cpu is of a gap that is still open
 * @has_new_maps: some file may have to be opened or closed
 * @escaped: a process from which the kernel has removed the events, or 0
 * @kept: the totals of @on_cpu, without perf's own work. profile_classify() sets the last three.
 * @cycles: by the kind of work
 * @skips_kernel: the kernel's share is too small to be worth reading its names
 */
struct profile {
	bool user_only;
	struct reservoir on_cpu, off_cpu;
	int nr_runs;
	struct timing timing;
	uint64_t run_start_ns;

	bool is_interval;
	struct profile *whole;
	uint64_t interval_start_ns;
	struct sample *earlier_part;
	bool ends_in_guess;

	bool has_new_maps;
	pid_t escaped;

	struct sampled kept;
	double cycles[NR_WORKS];
	bool skips_kernel;
};

void sampled_add(struct sampled *total, const struct sampled *part);
void timing_add(struct timing *total, struct timing part);
/* Adds a record of the on-CPU ring to @profile, and to the totals in @sampled. */
void profile_add(struct profile *profile, struct sampled *sampled,
		 const struct perf_event_header *header);
/* Takes over @sample, which stands for the time from @start_ns to @end_ns. */
void profile_add_gap(struct profile *profile, struct sample *sample, uint64_t start_ns,
		     uint64_t end_ns);
/* Call it after each batch of records. */
void profile_sweep_files(struct profile *profile);
/* Reads from /proc what was mapped before sampling began. */
void profile_read_processes(struct profile *profile, const struct pids *pids);
/*
 * Finds each sample's kind of work. Call it before the cycles are read or ranked. Without
 * @needs_kernel, it skips the kernel's samples if they are few.
 */
void profile_classify(struct profile *profile, bool needs_kernel);
double profile_cycles(const struct profile *profile, uint64_t works);
/* Ends an interval. Its samples move to the profile of the whole run, if it has one. */
void profile_next_interval(struct profile *profile, bool is_last);

/* gaps.c: the times in which no monitored task is on the CPU. */

/* Takes a record of the switches' ring. */
void gaps_add(struct profile *profile, const struct perf_event_header *header);
/* Takes a record of the on-CPU ring, in the order of time with those. */
void gaps_add_side_band(const struct perf_event_header *header);
/*
 * Call it when the switch records begin. If all tasks are blocked, a gap opens at @idle_since_ns.
 */
void gaps_start(const struct profile *profile, uint64_t idle_since_ns, uint64_t now_ns);
/* Call it after each batch of records. */
void gaps_read_stacks(void);
/* At the end of an interval or a run: charges the gap that is still open, by a guess. */
void gaps_charge_open(struct profile *profile, uint64_t now_ns);
void gaps_stop(void);

/* ranking.c */
#define MOST_FUNCTIONS	5

/* A function with the weight of its samples, and its busiest line or address. */
struct tally {
	struct blame blame;
	double weight;
};

/**
 * struct query - which samples a ranking adds up, and by which frame
 * @reservoir: the on-CPU or the off-CPU samples
 * @works: the kinds of work whose samples count, or 0 for every sample
 * @blame: finds the frame to which a sample is charged
 * @blame_caller: moves that blame on to the frame's caller
 * @splits_by_via: a function gets one entry for each system call or library function that it uses
 */
struct query {
	const struct reservoir *reservoir;
	uint64_t works;
	bool (*blame)(struct sample *sample, struct blame *blame);
	bool (*blame_caller)(struct sample *sample, struct blame *blame);
	bool splits_by_via;
};

/* The heaviest functions, in order, and the query that found them. */
struct ranking {
	struct tally top[MOST_FUNCTIONS];
	int count;
	struct query query;
};

bool is_same_function(const struct blame *a, const struct blame *b);
/* Each ranking leaves out the functions that weigh less than @least. */
struct ranking rank_hottest(const struct profile *profile, double least);
struct ranking rank_call_sites(const struct profile *profile, uint64_t works, double least);
struct ranking rank_own_functions(const struct profile *profile, double least);
struct ranking rank_waits(const struct profile *profile, double least);
/* Ranks the callers of the entry with that @index in @ranking. */
struct ranking rank_callers(const struct profile *profile, const struct ranking *ranking, int index,
			    double least);

#endif
