/* SPDX-License-Identifier: GPL-2.0 */
/* The reports. Each file calls only those that come before it here. */
#ifndef PRINT_H
#define PRINT_H

#include "explain/explain.h"

/* output.c */

/* First of all: keeps our own files off descriptors 0 to 2, where those are closed. */
void output_reserve_standard_descriptors(void);
/* Opens the file of -o, or else @fallback_fd, and exits if it cannot. Nothing is lost yet. */
int output_open(const struct options *options, int fallback_fd);
/* Each returns false, having said why, if something could not be written. */
bool output_write(int fd, const char *text);
bool output_close(int fd);

/* Text that is being written to memory. */
struct draft {
	FILE *stream;
	char *text;
	size_t size;
};

FILE *draft_open(struct draft *draft);
/* Returns the text, which the caller frees. */
char *draft_close(struct draft *draft);

/* number.c */

/* Returned by value, so that one printf() can hold several. A NAN gives "n/a". */
struct number {
	char text[48];
};

struct number with_decimals(double value, int decimals);
/* Without trailing zeros: 8.3, 100. */
struct number shortest(double value, int decimals);
/* A metric's value for programs, and for people. */
struct number precise(int metric, double value);
struct number readable(int metric, double value);
/* Three digits and a prefix: 1.15 G. */
struct number with_prefix(double count);

/* quote.c: other people's text stays text. */

/* With a ? for each control character, and for what is not UTF-8. */
void put_printable(FILE *stream, const char *text);
/* A string, or null. */
void put_json(FILE *stream, const char *text);
/* JSON has escapes for the control characters, but not for stray bytes. */
bool can_show(const char *text, bool in_json);

/* list.c */
void list_metrics(FILE *stream, uint64_t chosen, bool as_csv);

struct report {
	int fd;
	const struct options *options;
	const struct scope *scope;
	const struct baseline *baseline;	/* NULL if there is none */

	struct figures figures;
	struct profile *profile;
	struct ending ending;
	double time;		/* under -I, the end of this interval */
	int repeats;		/* how many the figures are the mean of */
	bool is_last;

	FILE *stream;
	struct diagnosis diagnosis;
	bool is_begun;		/* an earlier interval has been written */
	bool has_failed;
};

/*
 * next.c: the "perf record" command that profiles what we measured, for a POSIX shell. If the
 * user's words are too long or cannot be shown, COMMAND stands for them. The caller frees it.
 */
char *next_command(const struct report *report, const char *perf_options);

/* change.c: how a figure differs from the baseline's. */
struct change {
	double before;
	double percent;		/* of the baseline's value; NAN if that is 0 or either is n/a */
	bool has_spread;	/* at least one side was repeated */
	bool is_within_spread;
};

struct change change_of(const struct report *report, int metric);
/* A sentence, if the command was killed or gave a failing status; else NULL. */
const char *failure_of(const struct report *report);
/* Whether the kernel let unaligned accesses run, which gives them wrong data. */
bool has_wrong_data(const struct report *report);

/* table.c: the metrics of a text report, and what the marks in every table so far mean. */
void print_table(const struct report *report);
void print_legend(const struct report *report);

/*
 * findings.c: the causes and the functions of a text report. The first @in_full causes have
 * advice, and the first of all has @lines for the functions to blame.
 */
void print_findings(const struct report *report, int in_full, int lines);

/* One file for each format. */
void print_text(const struct report *report);
void print_csv(const struct report *report);
void print_json(const struct report *report);

/* report.c */
void report_write(struct report *report);

#endif
