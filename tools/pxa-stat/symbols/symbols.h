/* SPDX-License-Identifier: GPL-2.0 */
/* From addresses to names and lines. Each file calls only those that are listed before it. */
#ifndef SYMBOLS_H
#define SYMBOLS_H

#include <elf.h>
#include <sys/stat.h>

#include "arm-unwind.h"
#include "board.h"

/* procfs.c */

/* Adds every process, or the threads of one. The second returns false, with errno, if it cannot. */
void proc_list_processes(struct pids *pids);
bool proc_list_threads(struct pids *tids, pid_t pid);
/* Reads /proc/@pid/@name as a string, without its last newline. */
bool proc_read(pid_t pid, const char *name, char *text, size_t size);

struct file_id {
	uint32_t major, minor;
	uint64_t inode, generation;	/* /proc does not give the generation */
};

/* A region of memory, as an MMAP2 record or a line of /proc/PID/maps describes it. */
struct region {
	pid_t pid;
	uint64_t time_ns;		/* by CLOCK_MONOTONIC; UINT64_MAX if it is from /proc */
	uint32_t start, end, offset;
	struct file_id id;
	bool is_executable, is_shared;
	const char *path;
};

struct proc_maps {
	pid_t pid, tid;			/* the thread is one that has not exited */
	int nr_threads;
	FILE *stream;
	char *line;
	size_t size;
};

/* Returns false, with nothing to close, if the process is gone or is not ours to see. */
bool proc_maps_open(struct proc_maps *maps, pid_t pid);
bool proc_maps_next(struct proc_maps *maps, struct region *region);
void proc_maps_close(struct proc_maps *maps);

/* open.c: opens a mapped file, but only if it is certain to be the one that was mapped. */
enum file_kind {
	MAPPED_FILE,
	GENERATED_CODE,			/* a process's anonymous memory */
	KERNEL_PAGE,			/* what the kernel maps into every process */
	KERNEL_IMAGE,
};

enum file_state { NOT_TRIED, IS_OPEN, UNREADABLE, NOT_ELF };

struct file {
	enum file_kind kind;
	struct region first;		/* its first mapping, which has its path and identity */
	int refs;

	enum file_state state;
	int fd;
	uint32_t serial;		/* unlike the descriptor, it is never used again */
	struct stat status;		/* when it was opened */

	struct image *image;		/* image.c's */
	void *functions, *locations;	/* locations.c's */
	unsigned int epoch;
	struct file *next;		/* files.c's */
};

/* Returns -1 for anything but a regular file, without opening it. */
int open_regular(const char *path, struct stat *status);
/* The time of a change to a file, by CLOCK_MONOTONIC. It is 0 if that was before the boot. */
uint64_t since_boot_ns(struct timespec change);
/* Opens it at the first call. */
bool file_is_readable(struct file *file);
/* @offset is aligned. Returns 0 if the word cannot be read. */
uint32_t file_word(struct file *file, uint32_t offset);
void file_close(struct file *file);

/* elf.c */
struct elf {
	int fd;
	Elf32_Phdr *segments;
	Elf32_Shdr *sections;
	int nr_segments, nr_sections;
	Elf32_Dyn *dynamic;
	int nr_dynamic;
};

/* Returns a copy, with a NUL after it, or NULL if the file or the memory is too small. */
void *elf_read(const struct elf *elf, uint32_t offset, uint64_t size);
/* What is damaged is left empty. The descriptor remains the caller's. */
void elf_load(struct elf *elf, int fd);
void elf_free(struct elf *elf);
/* These convert between offsets in the file and addresses at link time. */
uint32_t elf_address(const struct elf *elf, uint32_t offset);
uint32_t elf_offset(const struct elf *elf, uint32_t address);
/* Returns 0 if the dynamic section lacks the tag. */
uint32_t elf_dynamic(const struct elf *elf, int tag);

/* roles.c: the tables of frame names. */

/* What the cycles of a sample went to. A cause is one or more of these. */
enum work {
	OWN_WORK,
	STRIPPED_CODE,			/* which may have helpers that we do not recognise */
	UNREAD_CODE,
	DOUBLE_FLOAT, SINGLE_FLOAT, DIVISION, LONG_DIVISION,
	/* The rest is in the kernel. */
	SYSTEM_CALL, LARGE_TRANSFER, FORK_EXEC_EXIT, SIGNAL, INTERRUPT, UNNAMED_KERNEL,
	ALIGNMENT, PAGE_FAULT, SWITCH,
	MEASURING,			/* perf's work for us, which is not the program's */
	NR_WORKS
};

#define WORKS(first, last)	(BIT_ULL((last) + 1) - BIT_ULL(first))
#define PROGRAM_WORKS		WORKS(OWN_WORK, UNREAD_CODE)
#define HELPER_WORKS		WORKS(DOUBLE_FLOAT, LONG_DIVISION)
#define KERNEL_WORKS		WORKS(SYSTEM_CALL, SWITCH)
#define ALL_WORKS		WORKS(OWN_WORK, SWITCH)

/* A list of shell patterns. */
#define PATTERNS(...)	((const char *const []){ __VA_ARGS__, NULL })

bool name_matches(const char *const *patterns, const char *name);

/* These take names as the linker has them. The first two return OWN_WORK for any other name. */
enum work helper_work(const char *name);
enum work kernel_work(const char *name);
bool is_runtime_name(const char *name);
bool is_runtime_library(const char *path);
bool is_system_source(const char *path);

/* lookup.c: symbols in the order of their addresses. */
struct symbol {
	uint32_t start, end;
	const char *name;
	int generation;			/* of generated code, whose addresses are used again */
	bool is_weak;
	bool is_unsized;		/* it ends at the next symbol, and at @end at the latest */
	bool has_runtime_alias;
};

struct table {
	struct symbol *symbols;
	int count;
	char *names;			/* which the table owns, if it is not NULL */
};

/* Returns false if memory has run out. */
bool table_add(struct table *table, struct symbol symbol);
/* Call it after the last table_add(). It keeps one name for each address. */
void table_sort(struct table *table);
const struct symbol *table_find(const struct table *table, uint32_t address);
void table_free(struct table *table);

/* lists.c: symbols that are in no ELF file. */
void read_kallsyms(struct table *table);
void read_user_helpers(struct table *table);
void read_perf_map(struct table *table, const struct file *file);

/* symtab.c */

/* Returns false if the file has no .symtab, or only its global part. */
bool read_symtab(struct table *table, const struct elf *elf);
/* Returns whether the file takes helpers from a shared library. */
bool read_dynsym(struct table *table, const struct elf *elf);
/* Returns false if no PLT stub holds the address. The caller frees the symbol's name. */
bool find_plt_stub(struct file *file, const struct elf *elf, uint32_t address, struct symbol *stub);

/* libgcc.c: our own copy of those of the compiler's helpers that are written in assembler. */
struct routine {
	const char *name;
	const uint32_t *start;
};

/* In no order. Each ends where the next begins, and the last has no name. */
extern const struct routine libgcc_routines[];
extern const int nr_libgcc_routines;

/* stripped.c: what the instructions show of code that has no symbols. */
struct scan {
	struct table helpers;
	uint32_t *entries;		/* a bit for each word of the file that begins a function */
	uint32_t nr_words;
	bool has_libgcc;		/* so it has no other runtime's helpers */
};

void scan_code(struct scan *scan, struct file *file, const struct elf *elf);
/* The offset at which the function that holds @offset seems to begin. */
uint32_t scan_function_start(const struct scan *scan, uint32_t offset);
void scan_free(struct scan *scan);

/* demangle.c */

/* The name as the source has it. The caller frees it. */
char *readable_name(const char *name);

/* debuginfo.c: a file's DWARF, from itself or from a separate debug file. */
struct debuginfo {
	struct Dwarf *own, *common;	/* dwz moves what several files share into another */
	struct Dwarf_CFI_s *cfi;
	bool has_source;
};

/* Returns the descriptor of the separate debug file, or -1. */
int open_debug_file(const struct file *file);
/* The descriptor remains the caller's. */
void debuginfo_load(struct debuginfo *info, int fd);
void debuginfo_free(struct debuginfo *info);
bool can_read_debuginfo(void);

/* source.c */
struct source {
	bool is_known;
	char *line;			/* such as "mixer.c:88", or NULL */
	bool is_own;			/* some frame here is outside the system's sources */
	char *inlined;			/* that frame's function, if it is an inlined one */
};

/* @in_runtime says that the function that holds the address is not the user's. */
struct source find_source(const struct debuginfo *info, uint32_t address, bool in_runtime);

/* image.c: all that has been read from a file. */
struct image {
	struct elf elf;
	struct table table;
	struct debuginfo debuginfo;
	struct scan scan;
	bool has_every_name, imports_helpers, is_scanned;
};

/* Reads it at the first call. It is empty if the file cannot be read. */
struct image *image_of(struct file *file);
const struct scan *scan_of(struct file *file);
void image_free(struct file *file);

/* locations.c: functions and instructions. There is one object for each, until the next epoch. */
struct function {
	uint32_t start, end;		/* at link time, if it has a name */
	struct file *file;
	char *name;			/* NULL if it is unknown */
	enum work work;			/* in the kernel, OWN_WORK if the name does not tell */
	bool is_library;		/* its whole file is not the user's */
	bool is_runtime;		/* that, or its name says that it is not the user's */
};

static inline bool is_helper(const struct function *function)
{
	return BIT_ULL(function->work) & HELPER_WORKS;
}

struct location {
	uint32_t offset;		/* in the file; for code that has none, the address */
	uint32_t address;		/* at link time */
	const struct function *function;
	struct source source;
	bool has_sought_source;
};

struct location *location_at(struct file *file, uint32_t offset);
const struct source *source_of(struct location *location);
/* NULL for code that is in no file that we know of. */
const char *path_of(const struct function *function);
void locations_free(struct file *file);
/* Lets the cached locations be dropped, and perf maps be re-read. Call it when none is in use. */
void locations_new_epoch(void);

/* files.c: the files that are mapped, and for how long each is kept. */
extern struct file kernel_file, vectors_file, unknown_file;

/* Each of these three returns a reference. @born_ns is when the process started, or 0. */
struct file *file_of_region(const struct region *region);
struct file *file_of_generated_code(pid_t pid, uint64_t born_ns);
struct file *file_get(struct file *file);
void file_put(struct file *file);
/*
 * Opens the files that are in use while that is still possible, and closes those that have
 * changed. It closes a deleted one, which takes up space, if @release returns true for it.
 */
void files_sweep(bool (*release)(struct file *file, void *context), void *context);

#endif
