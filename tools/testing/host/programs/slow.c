// SPDX-License-Identifier: GPL-2.0
/*
 * Programs that are slow for one reason each, or hard to measure, built as a user would build
 * them. With "control" after the name, they do the same without that reason.
 */
#include <err.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define SYMBOL		__attribute__((noipa))
#define PAGE_BYTES	4096
#define LINE_BYTES	32

static char bytes[512 << 10] __attribute__((aligned(8)));
static bool is_control;

/*
 * With WITHOUT_HELPERS, empty stubs replace the helpers: the control for soft_float and division.
 */
#ifdef WITHOUT_HELPERS
asm(".globl __aeabi_ddiv, __aeabi_dadd, __aeabi_i2d, __aeabi_uidivmod\n"
	"__aeabi_ddiv: __aeabi_dadd: __aeabi_i2d: __aeabi_uidivmod: bx lr");
#endif

static SYMBOL void spin(int rounds)
{
	while (rounds--)
		asm volatile("");
}

static SYMBOL void read_lines(const char *start, int size, int stride)
{
	for (int i = 0; i < size; i += stride)
		asm volatile("" : : "r" (start[i]));
}

/* Floating-point division is the slowest helper, so the cost of the stubs hardly matters. */
static SYMBOL double smooth(double level, double gain, int sample)
{
	return level / gain + sample; /* blame soft_float */
}

static SYMBOL unsigned int bucket(unsigned int hash, unsigned int buckets)
{
	return hash % buckets + 1; /* blame division */
}

static SYMBOL void field(const void *packet)
{
	asm volatile("" : : "r" (*(const int *)packet)); /* blame alignment */
}

static SYMBOL void first_touch(char *page)
{
	*page = 1; /* blame page_fault */
}

static SYMBOL void hand_over(int to, int from)
{
	char token = 0;

	if (write(to, &token, 1) < 0 || read(from, &token, 1) < 0) /* blame context_switch */
		err(1, "passing the byte");
}

static SYMBOL void ask_kernel(void)
{
	register int number asm("r7") = SYS_getppid;

	asm volatile("svc 0\nnop" : : "r" (number) : "r0"); /* blame kernel */
}

static void soft_float(void)
{
	double level = 0;

	for (int i = 0; i < 140000; i++) {
		level = smooth(level, 1.001, i);
		spin(120);
	}
}

static void divide(unsigned int times)
{
	while (times--) {
		bucket(times * 2654435761U, 1021);
		spin(20);
	}
}

static void division(void)
{
	divide(800000);
}

static void alignment(void)
{
	for (int i = 0; i < 600000; i++) {
		field(is_control ? bytes : bytes + 2);
		spin(20);
	}
}

static void page_fault(void)
{
	char *memory = malloc(9000 * PAGE_BYTES);

	for (int i = 0; i < 9000; i++) {
		first_touch(is_control ? memory : memory + i * PAGE_BYTES);
		spin(2000);
	}
}

static void context_switch(void)
{
	int pipes[2][2], side;

	if (pipe(pipes[0]) || pipe(pipes[1]))
		err(1, "pipe");
	side = fork() > 0;
	if (!side && !is_control && read(pipes[1][0], bytes, 1) < 0)
		err(1, "read");
	for (int i = 0; i < 1200 - !side; i++) {
		hand_over(pipes[side][1], pipes[is_control ? side : !side][0]);
		read_lines(bytes, 6 << 10, LINE_BYTES);
		spin(2000);
	}
	if (!side && write(pipes[0][1], bytes, 1) < 0)
		err(1, "write");
	wait(NULL);
}

static void kernel(void)
{
	for (int i = 0; i < 1000000; i++) {
		ask_kernel();
		spin(10);
	}
}

static void nothing(void)
{
	spin(20000000);
}

/* Each child misses the cache at first, and then computes. */
static void children(void)
{
	memset(bytes, 1, sizeof(bytes));
	for (int i = 0; i < 33; i++) {
		if (!fork()) {
			read_lines(bytes, sizeof(bytes), LINE_BYTES);
			spin(600000);
			_exit(0);
		}
		wait(NULL);
	}
}

/* Two phases that differ tenfold in IPC. Each lasts for several time slices. */
static void phases(void)
{
	memset(bytes, 1, sizeof(bytes));
	for (int i = 0; i < 8; i++) {
		for (int pass = 0; pass < 5; pass++)
			read_lines(bytes, sizeof(bytes), LINE_BYTES);
		spin(5000000);
	}
}

/* About 10 ms, most of it in page-table walks. */
static void brief(void)
{
	for (int i = 0; i < 300; i++)
		read_lines(bytes, sizeof(bytes), PAGE_BYTES + LINE_BYTES);
}

static void start_thread(void *(*function)(void *))
{
	pthread_attr_t small;
	pthread_t thread;

	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, 32 << 10);
	pthread_attr_setdetachstate(&small, PTHREAD_CREATE_DETACHED);
	if (pthread_create(&thread, &small, function, NULL))
		errx(1, "cannot start a thread");
}

static void *sleeper(void *unused)
{
	pause();
	return NULL;
}

static void *request(void *unused)
{
	divide(5000);
	usleep(4000);
	return NULL;
}

/* These two close their standard output when they are ready, and run until they are killed. */
static void idle(void)
{
	for (int i = 1; i < 1000; i++)
		start_thread(sleeper);
	for (close(STDOUT_FILENO);;)
		division();
}

static void churn(void)
{
	for (close(STDOUT_FILENO);; usleep(2000))
		start_thread(request);
}

#define WORKLOAD(name)	{ #name, name }

static const struct {
	const char *name;
	void (*run)(void);
} workloads[] = {
	WORKLOAD(soft_float), WORKLOAD(division), WORKLOAD(alignment), WORKLOAD(page_fault),
	WORKLOAD(context_switch), WORKLOAD(kernel), WORKLOAD(nothing), WORKLOAD(children),
	WORKLOAD(phases), WORKLOAD(brief), WORKLOAD(idle), WORKLOAD(churn), {}
};

int main(int argc, char **argv)
{
	is_control = argc > 2;
	for (int i = 0; argc > 1 && workloads[i].name; i++) {
		if (!strcmp(workloads[i].name, argv[1])) {
			workloads[i].run();
			return 0;
		}
	}
	errx(2, "usage: slow WORKLOAD [control]");
}
