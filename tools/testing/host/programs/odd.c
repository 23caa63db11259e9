// SPDX-License-Identifier: GPL-2.0
/* Programs whose code is hard to name, or that are hard to keep up with. */
#include <dlfcn.h>
#include <err.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SYMBOL		__attribute__((noipa))
#define PAGE_BYTES	4096
#define RWX		(PROT_READ | PROT_WRITE | PROT_EXEC)

static const char *program;
static int size;
double real = 1.5;

static SYMBOL void floats(int count)
{
	while (count--)
		real = real * 1.0000001 + 0.5;
}

static SYMBOL __attribute__((section(".far"))) void far_away(int rounds)
{
	while (rounds--)
		asm volatile("");
}

void unsized(int rounds);
asm(".text\nunsized: subs r0, r0, #1\nbne unsized\nbx lr");

static void segment(void)
{
	far_away(10000000);
}

static void assembler(void)
{
	unsized(10000000);
}

/* The stub has as many instructions as the function. */
static void plt(void)
{
	for (int i = 0; i < 5000000; i++)
		size += abs(i);
}

/* ARMv5 has no atomic instructions, so libgcc calls the kernel's user helpers. */
static void atomics(void)
{
	for (int i = 0; i < 1000000; i++)
		__sync_fetch_and_add(&size, 1);
}

/* vfprintf() is full of computed jumps, and has large frames. */
static SYMBOL void format_numbers(void)
{
	char text[64];

	for (int i = 0; i < 10000; i++)
		snprintf(text, sizeof(text), "%d %llu %f", i, 0x123456789abcdefULL, real);
}

/* Generated code takes the place of a library's function. */
static void unmapped(void)
{
	void *library = dlopen("libm.so.6", RTLD_NOW);
	char *code = (char *)((uintptr_t)dlsym(library, "sin") & ~3);

	dlclose(library);
	if (mmap((void *)((uintptr_t)code & -PAGE_BYTES), 2 * PAGE_BYTES, RWX,
		 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == MAP_FAILED)
		err(1, "the library is still mapped");
	memcpy(code, unsized, 12);
	__builtin___clear_cache(code, code + 12);
	((void (*)(int))code)(20000000);
}

/* Exchanges bytes with another program, which echoes each one. */
static SYMBOL void converse(void)
{
	char token = 0;

	for (int i = 0; i < 2000; i++)
		if (write(STDOUT_FILENO, &token, 1) < 0 || read(STDIN_FILENO, &token, 1) < 0)
			err(1, "passing the byte");
}

static void unlinks(void)
{
	if (unlink(program))
		err(1, "unlink");
	floats(2000000);
}

static void chmods(void)
{
	if (chmod(program, 0700))
		err(1, "chmod");
	floats(2000000);
}

static void computes(void)
{
	floats(size ?: 2000000);
}

/* 2 MB of code, each instruction of which takes a cycle on a board with no caches. */
static SYMBOL void huge(void)
{
	asm volatile(".rept 490000\nmov r0, r0\n.endr");
}

/* 70% of the instructions are in huge(), and all of those in the first part of the run. */
static void uneven(void)
{
	for (int i = 0; i < size; i++)
		huge();
	for (int i = 0; i < size; i++)
		unsized(105000);
}

/* Each new mapping stays, and the stack is as deep as a sample can hold. */
static void many_mappings(void)
{
	char *pages = mmap(NULL, 2 * size * PAGE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
			   0);
	char deep[2 * PAGE_BYTES] = {};

	asm volatile("" : : "r" (deep) : "memory");
	for (int i = size - 1; i >= 0; i--) {
		mprotect(pages + 2 * i * PAGE_BYTES, PAGE_BYTES, PROT_READ | PROT_EXEC);
		floats(1000);
	}
}

static void many_processes(void)
{
	for (int i = 0; i < size; i++) {
		if (!fork()) {
			floats(1000);
			_exit(0);
		}
		wait(NULL);
	}
}

#define WORKLOAD(name)	{ #name, name }

static const struct {
	const char *name;
	void (*run)(void);
} workloads[] = {
	WORKLOAD(segment), WORKLOAD(assembler), WORKLOAD(plt), WORKLOAD(atomics),
	WORKLOAD(format_numbers), WORKLOAD(unmapped), WORKLOAD(unlinks), WORKLOAD(chmods),
	WORKLOAD(computes), WORKLOAD(uneven), WORKLOAD(many_mappings), WORKLOAD(many_processes),
	WORKLOAD(converse), {}
};

int main(int argc, char **argv)
{
	program = argv[0];
	size = argc > 2 ? atoi(argv[2]) : 0;
	for (int i = 0; argc > 1 && workloads[i].name; i++) {
		if (!strcmp(workloads[i].name, argv[1])) {
			workloads[i].run();
			return 0;
		}
	}
	errx(2, "usage: odd WORKLOAD [SIZE]");
}
