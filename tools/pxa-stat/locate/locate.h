/* SPDX-License-Identifier: GPL-2.0 */
/* Where the cycles went, from the samples. Each file calls only those that come before it here. */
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

/* processes.c: the address space of each live process. */
void process_map(const struct region *region);
void process_exec(pid_t pid, uint64_t time_ns);
/* For a new thread, @pid is the same as @parent. */
void process_fork(pid_t pid, pid_t parent, uint64_t time_ns);
void process_thread_exit(pid_t pid);
/* Whether it has left its old program, and has yet to map the new one. */
bool process_is_in_exec(pid_t pid);
/* Returns a reference. */
struct maps *process_maps(pid_t pid);
bool processes_have_file(const struct file *file);
/* From /proc. With 0, it reads every process. */
void processes_read(pid_t pid);
void processes_forget(void);

/* syscalls.c */

/* Returns NULL if the toolchain's headers lack the number. */
const char *syscall_name(uint32_t number);
/* Whether the call reads or writes a block that is so large that the call's own cost is small. */
bool is_large_transfer(uint32_t number, uint32_t third_argument);

/* tailcalls.c: the frame that is missing between the Arm call at @call and @callee, or NULL. */
struct location *tail_caller(struct maps *maps, uint32_t call, const struct function *callee);

/* stacks.c: a stored sample. Its stack is unwound only when, and as far as, it is asked about. */
struct sample {
	uint64_t time_ns;
	pid_t pid, tid;
	float cycles;
	bool in_kernel;
	struct maps *maps;

	uint32_t *kernel_chain;		/* innermost first */
	int nr_kernel_frames;

	uint32_t pc;			/* in user mode */
	bool in_syscall, is_large_transfer;
	uint32_t syscall;
	struct unwind_frame unwinder;	/* at the last of @frames; it has no stack at the end */
	struct location **frames;
	int nr_frames;

	bool is_classified;
	int outermost_helper;		/* its depth, or 0 */
	bool has_cut_chain;		/* which does not reach the way into the kernel */
	bool lacks_stack;		/* the kernel could copy none of it */
	enum work work;
};

/* Call it once the maps and the registers are set. It copies the stack. */
void sample_set_stack(struct sample *sample, const void *stack, uint32_t size);
/* Each returns NULL beyond the outermost frame that can be found. */
struct location *user_frame(struct sample *sample, int depth);
struct location *kernel_frame(const struct sample *sample, int depth);
/* The function that was running. */
struct location *innermost_frame(struct sample *sample);
enum work sample_work(struct sample *sample);
/* Finds all that will ever be needed of @file, which is about to be closed. */
void sample_finish_with(struct sample *sample, const struct file *file);
void sample_free(struct sample *sample);

/* entries.c: completes the samples whose own stacks do not tell enough. */
void complete_by_entry_point(struct sample **samples, int count);

/* blame.c: the user's own code that a sample answers to. */
struct blame {
	struct location *location;
	const char *function;		/* an inlined one, if that is the user's; NULL if unknown */
	const char *line;
	const char *via;		/* the system call or library function that it used */
};

/* Whether the code has no name, but an address that addr2line can look up. */
bool has_only_an_address(const struct blame *blame);

/* These return false if there is nobody to blame. Only the first two give a line. */
bool blame_call_site(struct sample *sample, struct blame *blame);
bool blame_caller(struct sample *sample, struct blame *blame);
bool blame_function(struct sample *sample, struct blame *blame);

/* records.c */

/* Copying it is most of a sample's cost. This reaches from inside printf("%f") to the caller. */
#define STACK_BYTES	3072
/* The most that a sample takes of the ring, apart from a very deep kernel stack. */
#define SAMPLE_BYTES	(STACK_BYTES + 512)

/* Asks for the records that the functions below read. */
void records_request(struct perf_event_attr *attr);
struct sample *decode_sample(const struct perf_event_header *header);
/* Keeps the processes up to date. Returns one that has lost its own events, or 0. */
pid_t decode_side_band(const struct perf_event_header *header);

/* profile.c: a bounded number of samples that stand for all that were taken. */
struct sampled {
	double in_user, in_kernel;	/* cycles */
	double squares;			/* the sum of each sample's cycles, squared */
	double samples, new_tasks, side_band_records;
};

struct profile {
	bool user_only;
	struct sample **samples;
	int nr_samples;
	bool has_new_maps;
	pid_t escaped;			/* a process from which the kernel has removed the events */

	/* profile_classify() sets these from the stored samples. */
	struct sampled kept;		/* without perf's own work */
	double cycles[NR_WORKS];
	bool skips_kernel;		/* whose share is too small to be worth reading its names */
};

/* Adds a record to @profile, and to the totals in @sampled. */
void profile_add(struct profile *profile, struct sampled *sampled,
		 const struct perf_event_header *header);
/* Call it after each batch of records. */
void profile_tend_files(struct profile *profile);
/* For what was mapped before sampling began. */
void profile_read_processes(struct profile *profile, pid_t pid);
/* Call it before the cycles are read or ranked. */
void profile_classify(struct profile *profile);
double profile_cycles(const struct profile *profile, uint64_t works);
void profile_clear(struct profile *profile);

/* ranking.c */
#define MOST_FUNCTIONS	5

/* A function with its cycles, and its busiest line or address. */
struct tally {
	struct blame blame;
	double cycles;
};

struct ranking {
	struct tally top[MOST_FUNCTIONS];
	int count;
};

/* Each leaves out the functions that have fewer than @least cycles. */
struct ranking rank_hottest(const struct profile *profile, double least);
struct ranking rank_callers(const struct profile *profile, const struct tally *callee,
			    double least);
struct ranking rank_call_sites(const struct profile *profile, uint64_t works, double least);
struct ranking rank_own_functions(const struct profile *profile, double least);

#endif
