// SPDX-License-Identifier: GPL-2.0
/* Known work for the tests that go through perf. */
#include <err.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/work.h"

static __attribute__((noinline)) void long_phase(uint32_t instructions)
{
	spin_here(3 * instructions);
}

static __attribute__((noinline)) void short_phase(uint32_t instructions)
{
	spin_here(instructions);
}

static void walk(size_t bytes)
{
	char *buffer = new_buffer(bytes);

	for (size_t done = 0; done < 64 << 20; done += bytes)
		load_lines(buffer, bytes);
}

/* A bit of everything, in rounds that are much shorter than a multiplexing time slice. */
static void mix(long rounds)
{
	char *buffer = new_buffer(512 << 10);

	while (rounds--) {
		char *part = buffer + rounds % 8 * (64 << 10);

		load_lines(part, 48 << 10);
		store_lines(part + (48 << 10), 16 << 10);
		for (int i = 0; i < 8; i++)
			load_lines(part, 8 << 10);
		branch_on(1664525, 1000);
		spin(100000);
	}
}

/* Two processes wake each other, and each switch flushes the caches. */
static void pingpong(long rounds)
{
	char *buffer = new_buffer(6 << 10), token = 0;
	int pipes[2][2], parent;

	if (pipe(pipes[0]) || pipe(pipes[1]))
		err(1, "pipe");
	parent = fork() > 0;
	while (rounds--) {
		if (write(pipes[parent][1], &token, 1) < 0 ||
		    read(pipes[!parent][0], &token, 1) < 0)
			err(1, "passing the byte");
		load_lines(buffer, 6 << 10);
	}
	wait(NULL);
}

int main(int argc, char **argv)
{
	long n = argc == 3 ? strtol(argv[2], NULL, 10) : 0;

	if (n > 0 && !strcmp(argv[1], "spin")) {
		long_phase(n * MS / 4);
		short_phase(n * MS / 4);
	} else if (n > 0 && !strcmp(argv[1], "calls")) {
		while (n--)
			syscall(SYS_getppid);
	} else if (n > 0 && !strcmp(argv[1], "walk")) {
		walk(n * 1024);
	} else if (n > 0 && !strcmp(argv[1], "mix")) {
		mix(n);
	} else if (n > 0 && !strcmp(argv[1], "pingpong")) {
		pingpong(n);
	} else if (argc == 2 && !strcmp(argv[1], "peek")) {
		read_a_counter();
	} else {
		errx(2, "usage: workload spin MILLIONS | walk KIB | {calls|mix|pingpong} N | peek");
	}
	return 0;
}
