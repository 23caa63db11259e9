// SPDX-License-Identifier: GPL-2.0
/* One object for each name that a process has had, so that like processes can be added up. */
#include <search.h>

#include "locate.h"

static struct program *programs;
static void *by_name;
static unsigned int interval = 1;

static int compare_names(const void *a, const void *b)
{
	return strcmp(((const struct program *)a)->name, ((const struct program *)b)->name);
}

struct program *program_named(const char *name)
{
	struct program wanted = { .next = programs }, **node;

	memcpy(wanted.name, name, strnlen(name, sizeof(wanted.name) - 1));
	node = tfind(&wanted, &by_name, compare_names);
	if (node)
		return *node;
	programs = duplicated(&wanted, sizeof(wanted));
	allocated(tsearch(programs, &by_name, compare_names));
	return programs;
}

unsigned int programs_interval(void)
{
	return interval;
}

void programs_next_interval(void)
{
	interval++;
	for (struct program *program = programs; program; program = program->next)
		program->processes_in_interval = 0;
}
