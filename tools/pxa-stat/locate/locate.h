/* SPDX-License-Identifier: GPL-2.0 */
/* Where the cycles went, from the samples. Each file calls only those that come before it here. */
#ifndef LOCATE_H
#define LOCATE_H

#include <time.h>

#include "kernel.h"

/* files.c: the files that held code. They are never freed, so a pointer identifies one. */
struct file {
	char *path;
	uint64_t inode;
	int fd;				/* -1 if it is not the file that ran */
	uint64_t changed_ns;		/* by CLOCK_MONOTONIC; 0 if that was before boot */
	struct timespec modified;
	bool is_c_library;
	struct names *names;		/* symbols.c's */
};

/* An offset in a file, or in the kernel an address. With no file, nothing is known. */
struct place {
	struct file *file;
	uint32_t offset;
};

extern struct file kernel_file;

/* @mapped_ns is by CLOCK_MONOTONIC. */
struct file *file_get(const char *path, uint64_t inode, uint64_t mapped_ns);
bool file_is_intact(const struct file *file);
int compare_places(const struct place *a, const struct place *b);

/* maps.c: which file each process has at each address. */
void maps_add(pid_t pid, uint32_t start, uint32_t length, struct place place);
void maps_copy(pid_t child, pid_t parent);
void maps_clear(pid_t pid);
void maps_forget(pid_t pid);
/* For what was mapped before sampling began. With 0, of every process. */
void maps_read(pid_t pid);
struct place maps_find(pid_t pid, pid_t tid, uint32_t address);

/* libgcc.c: our own copy of the compiler's helpers. */
enum work { OWN_WORK, SOFT_FLOAT, DIVISION, SYSTEM, ALIGNMENT, PAGE_FAULT, SWITCH, NR_WORKS };

struct helper_code {
	const uint32_t *start, *end;
	enum work work;
};

#define NR_HELPER_CODES	2
extern const struct helper_code helper_codes[NR_HELPER_CODES];

/* The routine that holds this word of that copy. */
const char *helper_name(const uint32_t *word);

/* code.c: what the instructions round a place show. */
struct code {
	const uint32_t *helper;		/* the same word of our own copy, or NULL */
	enum work work;
	bool is_known;
	bool follows_svc;
	bool follows_call;
};

struct code code_at(struct place place);

/* records.c */
struct sample {
	struct place at;
	struct place in_user;		/* for a sample in the kernel, where it was entered */
	struct place blamed;		/* the program's own code that led there */
	float cycles;
	enum work work;			/* PAGE_FAULT stands for any entry but a system call */
	uint32_t kernel_stack, kernel_lr;
};

/* Asks for the records that record_decode() reads. */
void records_request(struct perf_event_attr *attr);
/* Returns true if it is a sample. The others keep the maps up to date. */
bool record_decode(const struct perf_event_header *header, struct sample *sample);

/* symbols.c */
struct symbol {
	uint32_t start, end;
	const char *name;
};

/* Returns NULL if the file names no function there. */
const struct symbol *symbol_at(struct place place);
/* Such as "mixer.c:88", or NULL. The caller frees it. */
char *source_line(struct place place);
bool can_read_symbols(void);

/* traps.c: tells the kinds of the kernel's work apart. It reorders the samples. */
void classify_kernel_work(struct sample *samples, int count);

/* tally.c: cycles by place, in bounded memory. */
struct tally {
	struct hit *hits;
	int count;
};

#define MOST_FUNCTIONS	5

struct function {
	const char *name;		/* NULL if it is unknown */
	struct place hottest;
	double cycles;
};

struct ranking {
	struct function top[MOST_FUNCTIONS];
	int count;
};

void tally_add(struct tally *tally, struct place place, double cycles);
void tally_rank(struct tally *tally, double least, struct ranking *ranking);

/* profile.c */
struct sampled {
	double in_user, in_kernel;	/* cycles */
	double squares;			/* the sum of each sample's cycles, squared */
	double samples, new_tasks;
};

struct profile {
	bool user_only;
	struct sampled sampled;
	double cycles[NR_WORKS];
	struct tally functions, blamed[NR_WORKS];
	struct sample *waiting;		/* not yet in the above */
	int nr_waiting;
};

/* Adds the records to @profile, and their totals to @sampled too. */
void profile_add(struct profile *profile, struct sampled *sampled, const void *records,
		 size_t size);
/* Before the cycles and the tallies are read. */
void profile_settle(struct profile *profile);
void profile_clear(struct profile *profile);

#endif
