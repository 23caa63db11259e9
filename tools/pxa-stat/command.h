/* SPDX-License-Identifier: GPL-2.0 */
#ifndef COMMAND_H
#define COMMAND_H

#include <sys/types.h>

#include "common.h"

struct command {
	char **words;
	pid_t pid;
	int go;		/* a byte written here lets the child go on to exec */
	int failure;	/* where it writes its errno if it cannot */
};

/* Once, first: notes what every run must start with, and raises our limit on open files. */
void command_note_surroundings(void);

/* Makes a child that waits, so that counters can be opened on it. If we exit, so does it. */
void command_prepare(struct command *command, char **words);
void command_start(struct command *command);
void command_cancel(struct command *command);
/* Gives the status as a shell would. Exits if the command could not be run. */
bool command_has_ended(struct command *command, int *status);

#endif
