/* SPDX-License-Identifier: GPL-2.0 */
/* Writing the reports. Each file calls only those that are listed before it. */
#ifndef PRINT_H
#define PRINT_H

#include "compare/compare.h"

/* output.c */

/**
 * struct output - a file that a report goes to
 * @fd: -1 if this output was not asked for
 * @option: the one that names it, for messages
 * @name: its path, for messages
 * @is_new: we have made the file
 * @is_unwritten: it is a regular file, and still has its old contents
 * @next: the output that was opened before it
 */
struct output {
	int fd;
	const char *option, *name;
	bool is_new, is_unwritten;
	struct output *next;
};

/* Call it first. It occupies any of descriptors 0 to 2 that is closed, so our files get none. */
void output_reserve_standard_descriptors(void);
/* Opens @path, or else @fallback_fd, and exits if it cannot. @output must last until the exit. */
void output_open(struct output *output, const struct options *options, const char *option,
		 const char *path, int fallback_fd);
/* Each returns false, having said why, if something could not be written. */
bool output_write(struct output *output, const char *text);
bool output_close(struct output *output);

/* Text that is being written to memory. */
struct buffer {
	FILE *stream;
	char *text;
	size_t size;
};

FILE *buffer_open(struct buffer *buffer);
/* Returns the text, which the caller frees. */
char *buffer_close(struct buffer *buffer);

/* number.c */

/* Returned by value, so that one printf() can hold several. A NAN gives "n/a". */
struct number {
	char text[48];
};

/* A figure for people. One that is not clear of its margin is given as a bound, such as "<4". */
struct rounded {
	struct number value, margin;
	bool is_resolved;
};

struct number with_decimals(double value, int decimals);
/* Without trailing zeros: 8.3, 100. */
struct number shortest(double value, int decimals);
/* A metric's value, as CSV and JSON give it. */
struct number precise(int metric, double value);
/* The decimal place of the margin's first digit. A figure is shown up to that place. */
int decimals_for(double margin);
/* Whether a share or a count is clear of its margin, once both are whole numbers. */
bool is_resolved(double value, double margin);
struct rounded rounded(int metric, struct figure figure);
struct number spread(int metric, double stddev);
/* A count such as 1234 or 1.15 G. */
struct number with_prefix(double count);

/* quote.c: escaping for names and arguments, which can hold any bytes. */

/* With a ? for each control character, and for what is not UTF-8. */
void put_printable(FILE *stream, const char *text);
/* A string, or null. The second puts a comma and the key in front. */
void put_json(FILE *stream, const char *text);
void put_json_field(FILE *stream, const char *key, const char *text);
/*
 * Whether @text can be shown unchanged. JSON can escape control characters, but not invalid UTF-8.
 */
bool can_show(const char *text, bool in_json);

/* terminal.c */
enum style { PLAIN, HEADING, WARNING, RUNNING, CAUSE, WAIT };

struct terminal {
	FILE *stream;
	int width;
	bool has_colour;
};

/* For text that is put into @stream, and will be written to @fd. */
struct terminal terminal_of(FILE *stream, int fd);
void set_style(const struct terminal *terminal, enum style style);
void put_styled(const struct terminal *terminal, enum style style, const char *text);
/* These two go on from @column, or at @indent on a new line, and return the column after that. */
int put_item(const struct terminal *terminal, int indent, int column, const char *text, int length);
int put_words(const struct terminal *terminal, int indent, int column, const char *text);
void put_paragraph(const struct terminal *terminal, int indent, const char *text);
/* Draws a bar for @share from @column on, and ends the line. */
void put_bar(const struct terminal *terminal, enum style style, int column, double share);

/* names.c */

/* Such as "[git 0x1a2b4]". @address may be NULL. */
void put_nameless(FILE *stream, const struct function *function, const uint32_t *address);
/* Such as "check (config.c:94) via statx", in @width columns if it can be. The caller frees it. */
char *describe_site(const struct blame *blame, int width, bool with_program);

/* list.c */
void list_metrics(FILE *stream, uint64_t chosen, bool as_csv);

/* The name of a frame. */
struct label {
	char *text;
	bool in_kernel;
	int number;
};

#define NO_NODE	(-1)

/* A frame, with the frames that called it. Each node comes after its parent. */
struct node {
	int parent, label, number;
	double seconds;			/* in which it was the innermost frame */
};

/* A sample's place in the tree. Time that no sample shows has a leaf without one. */
struct leaf {
	int node;
	double seconds;
	const char *cause;
	struct sample *sample;
	bool is_wait;
};

struct call_tree {
	struct label **labels;
	struct node **nodes;
	struct leaf *leaves;
	int nr_labels, nr_nodes, nr_leaves;
	void *by_text, *by_parent;
};

/**
 * struct report - all that the printers need, of an interval or of the whole measurement
 * @options: the command line
 * @scope: what was measured
 * @target: the processes of -p
 * @baseline: NULL if there is none
 * @output: for the text, the CSV or the JSON
 * @html: for the page
 * @folded: for the folded stacks
 * @figures: the metrics
 * @profile: the samples
 * @ending: how the command ended
 * @is_interval: this is one interval of -I
 * @time: that interval's end
 * @repeats: how many runs the figures are the mean of
 * @is_last: the measurement is over
 * @stream: what a printer writes to
 * @diagnosis: the causes; report_write() finds them
 * @tree: the stacks, for the page and the folded stacks
 * @is_begun: an earlier interval has been written
 * @has_failed: something could not be written
 */
struct report {
	const struct options *options;
	const struct scope *scope;
	struct target *target;
	const struct baseline *baseline;
	struct output output, html, folded;

	struct figures figures;
	struct profile *profile;
	struct ending ending;
	bool is_interval;
	double time;
	int repeats;
	bool is_last;

	FILE *stream;
	struct diagnosis diagnosis;
	struct call_tree tree;
	bool is_begun;
	bool has_failed;
};

/* next.c */
void put_shell_word(FILE *stream, const char *word);
/* With commas between them. The caller frees the text. */
char *join_pids(const struct pids *pids);
/*
 * The "perf record" command that profiles what we measured, for a POSIX shell, in lines of @width
 * columns, or with 0 in one line. If the user's words are too long or cannot be shown, COMMAND
 * stands for them. The caller frees it.
 */
char *next_command(const struct report *report, const char *perf_options, int width);

/* table.c */
bool wants_figures(const struct report *report);
void print_table(const struct report *report, const struct terminal *terminal);

/* answers.c */
#define WAITING_BLOCKED		"waiting"
#define WAITING_FOR_CPU		"waiting for the CPU"
#define WAITING_UNTRACED	"waiting, not traced"
#define NR_WAITS		3

/* A share of the elapsed time. Those with the style CAUSE are parts of the running time. */
struct slice {
	const char *label;
	double share;
	enum style style;
};

struct chart {
	struct slice of[1 + NR_CAUSES + NR_WAITS];
	int count;
};

/* A cause, or a kind of waiting, which has no finding. */
struct answer {
	const char *name;
	double share, margin;
	const char *advice;
	const struct hotspots *where;
	const struct finding *finding;
};

struct answers {
	struct answer of[NR_CAUSES + NR_WAITS];
	int count;
};

struct chart chart_of(const struct report *report);
struct answers answers_of(const struct report *report);
/* A sentence, if every cause was measured and none stands out; else NULL. */
const char *all_clear_of(const struct report *report);
double share_margin(const struct report *report, double share, bool is_wait);
bool is_worth_showing(const struct report *report, double share, bool is_wait);
/* The caller frees these two. */
char *describe_answer(const struct answer *answer);
char *describe_totals(const struct report *report);

/* notes.c */
struct note {
	char *sentence;
	const char *literal;	/* a path or a command that ends it, and must stay whole; or NULL */
};

struct notes {
	struct note *of;
	int count;
};

/* A sentence, if the command was killed or gave a failing status; else NULL. */
const char *failure_of(const struct report *report);
/* Whether the kernel let unaligned accesses run, which gives them wrong data. */
bool has_wrong_data(const struct report *report);
/* What makes the means or the comparison doubtful. The warnings include these. */
struct notes doubts_of(const struct report *report);
/* The notes for the top of the report, for below the totals, and for its end. */
struct notes warnings_of(const struct report *report);
struct notes caveats_of(const struct report *report);
struct notes unknowns_of(const struct report *report);
/* One note for each limit whose verdict is @least or worse. */
struct notes verdicts_of(const struct report *report, enum verdict least);
void notes_free(struct notes *notes);

/* calltree.c */
struct call_tree call_tree_of(const struct report *report);
void call_tree_free(struct call_tree *tree);

/* page-data.c: JSON, which the caller frees. */
char *page_data(const struct report *report);

/* html.c has the files of page/, each with a NUL after it. */
__attribute__((visibility("hidden")))
extern const char page_html[], page_css[], report_js[], flame_js[], timeline_js[], page_js[];

/* One file for each format. */
void print_text(const struct report *report);
void print_interval(const struct report *report);
void print_csv(const struct report *report);
void print_json(const struct report *report);
void print_html(const struct report *report);
void print_folded(const struct report *report);

/* report.c */

/* Before the command runs. Exits if an output cannot be written. */
void report_open(struct report *report);
void report_write(struct report *report);
/* Returns whether everything has been written. */
bool report_close(struct report *report);

#endif
