// SPDX-License-Identifier: GPL-2.0
/* stopwatch FILE COMMAND...: adds the command's nanoseconds to the file, as a line. */
#include <err.h>
#include <stdio.h>
#include <sys/personality.h>
#include <unistd.h>

#include "../selftests/pxa_pmu/lib/system.h"

int main(int argc, char **argv)
{
	FILE *file = argc > 2 ? fopen(argv[1], "a") : NULL;
	uint64_t start = now_ns();
	pid_t child;

	if (!file)
		errx(2, "usage: stopwatch FILE COMMAND...");
	child = must_fork();
	if (!child) {
		/*
		 * Where its memory lies can change a program's time by more than a tool does. The
		 * variables that perf adds to the environment would move the stack.
		 */
		personality(ADDR_NO_RANDOMIZE);
		execvpe(argv[2], argv + 2, (char *[]){ NULL });
		err(127, "%s", argv[2]);
	}
	if (wait_for(child))
		errx(1, "%s failed", argv[2]);
	fprintf(file, "%llu\n", (unsigned long long)(now_ns() - start));
	return !!fclose(file);
}
