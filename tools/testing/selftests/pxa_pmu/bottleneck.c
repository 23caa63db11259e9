// SPDX-License-Identifier: GPL-2.0
/*
 * Programs that are slow for one known reason each. The function to blame is named after
 * the cause, and innocent() runs beside it. They rely on no cache size within a factor of two.
 */
#include <err.h>
#include <pthread.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "lib/work.h"

#define SYMBOL		__attribute__((noipa))
#define PAGE_BYTES	4096
#define BUFFER_BYTES	(1 << 20)
/* Each function runs about this many instructions a call. */
#define SLICE		100000

static char *buffer;

static SYMBOL void innocent(void)
{
	spin_here(SLICE);
}

static SYMBOL void blame_none(void)
{
	spin_here(3 * SLICE);
}

static SYMBOL void blame_kernel(void)
{
	for (int i = 0; i < SLICE / 100; i++)
		asm volatile("mov r7, %0\nsvc 0" : : "I" (SYS_getppid) : "r0", "r7", "memory");
}

/* One line from each page, each in another set of the cache: only the TLB overflows. */
static SYMBOL void blame_tlb(void)
{
	for (int pass = 0; pass < SLICE / 2000; pass++)
		for (int at = 0; at < BUFFER_BYTES; at += PAGE_BYTES + LINE_BYTES)
			asm volatile("ldr r0, [%0]" : : "r" (buffer + at) : "r0");
}

static SYMBOL void blame_dcache(void)
{
	load_lines(buffer, BUFFER_BYTES);
}

static SYMBOL void blame_write_buffer(void)
{
	store_lines(buffer, BUFFER_BYTES);
}

/* 96 KiB of code. */
static SYMBOL void blame_icache(void)
{
	for (int pass = 0; pass < 4; pass++)
		asm volatile(".rept 24576\nmov r0, r0\n.endr");
}

static SYMBOL void blame_branch(void)
{
	branch_on(1664525, SLICE / 2);
}

static const struct {
	const char *name;
	void (*run)(void);
} causes[] = {
	{ "none", blame_none }, { "kernel", blame_kernel }, { "tlb", blame_tlb },
	{ "dcache", blame_dcache }, { "icache", blame_icache }, { "branch", blame_branch },
	{ "write_buffer", blame_write_buffer }, {}
};

/* "bottleneck threads" runs 40 million instructions, once a byte comes on standard input. */
static pthread_barrier_t start;

static void *work(void *waits)
{
	if (waits)
		pthread_barrier_wait(&start);
	spin(10 * MS);
	return NULL;
}

static int threads(void)
{
	pthread_t early[2], late;
	char byte;

	pthread_barrier_init(&start, NULL, 3);
	if (pthread_create(&early[0], NULL, work, &start) ||
	    pthread_create(&early[1], NULL, work, &start) ||
	    write(STDOUT_FILENO, "ready\n", 6) != 6 || read(STDIN_FILENO, &byte, 1) != 1 ||
	    pthread_create(&late, NULL, work, NULL))
		errx(1, "cannot start the work");
	work(&start);
	return pthread_join(early[0], NULL) || pthread_join(early[1], NULL) ||
	       pthread_join(late, NULL);
}

int main(int argc, char **argv)
{
	long rounds, phase;
	int cause = 0;

	if (argc == 2 && !strcmp(argv[1], "threads"))
		return threads();
	while (argc > 2 && causes[cause].name && strcmp(causes[cause].name, argv[1]))
		cause++;
	if (argc < 3 || !causes[cause].name)
		errx(2, "usage: bottleneck CAUSE ROUNDS [CALLS_A_PHASE] | threads");
	rounds = strtol(argv[2], NULL, 10);
	phase = argc > 3 ? strtol(argv[3], NULL, 10) : 1;

	if (strstr("tlb dcache write_buffer", argv[1]))
		buffer = new_buffer(BUFFER_BYTES);
	while (rounds--) {
		for (int i = 0; i < phase; i++)
			innocent();
		for (int i = 0; i < phase; i++)
			causes[cause].run();
	}
	return 0;
}
