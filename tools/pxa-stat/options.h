/* SPDX-License-Identifier: GPL-2.0 */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <sys/types.h>

#include "common.h"

enum format { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON };

struct options {
	uint64_t metrics;		/* 0 without -M */
	char **command;			/* NULL if there is none */
	pid_t pid;			/* 0 without -p */
	bool system_wide;
	unsigned int interval_ms;	/* 0 without -I */
	unsigned int repeats;		/* 0 without -r */
	bool exact;
	bool list;
	bool help;
	enum format format;
	const char *output;
	const char *baseline;
};

/* Exits on a mistake. */
void options_parse(struct options *options, int argc, char **argv);
void options_print_help(void);

#endif
