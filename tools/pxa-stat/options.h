/* SPDX-License-Identifier: GPL-2.0 */
/* The command line. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "metrics/metrics.h"

enum format { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON };

/* How far a metric may move from its baseline. The sign gives the direction, even in -0 or +0. */
struct limit {
	int metric;
	double percent;
};

struct options {
	uint64_t metrics;		/* 0 without -M */
	bool all_metrics;		/* -M all: a metric that the chip lacks is no mistake */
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
	bool help, version;
	enum format format;
	const char *output, *html, *folded;
	const char *baseline;
	struct limit *limits;
	int nr_limits;
};

/* Exits with EXIT_USAGE if the command line is wrong. */
void options_parse(struct options *options, int argc, char **argv);
void options_print_help(void);

#endif
