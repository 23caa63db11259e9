// SPDX-License-Identifier: GPL-2.0
/*
 * Programs that are slow because they wait, and two for comparing runs. Those that wait print the
 * seconds that they spent off the CPU in the marked call, by their own clock.
 */
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define SYMBOL		__attribute__((noipa))
#define PAGE_BYTES	4096

static double waited, level = 1.5;
static const char *argument;

static double seconds(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec + now.tv_nsec / 1e9;
}

static double seconds_off_cpu(void)
{
	return seconds(CLOCK_MONOTONIC) - seconds(CLOCK_THREAD_CPUTIME_ID);
}

static SYMBOL void work(int rounds)
{
	while (rounds--)
		level = level * 1.0000001 + 0.5;
}

static SYMBOL void spin(unsigned int rounds)
{
	while (rounds--)
		asm volatile("");
}

static SYMBOL int poll_delay(int microseconds)
{
	return usleep(microseconds) + 1; /* blame poll_delay */
}

static SYMBOL int take_lock(int fd)
{
	return flock(fd, LOCK_EX) + 1; /* blame take_lock */
}

static SYMBOL int next_byte(int fd)
{
	char byte;

	return read(fd, &byte, 1) > 0; /* blame next_byte */
}

/* The C library's frames for this take over 1 KiB of the stack. */
static SYMBOL int log_line(int width)
{
	return printf("%*d\n", width, 0) + 1; /* blame log_line */
}

static SYMBOL void touch(const char *page)
{
	asm volatile("" : : "r" (*page)); /* blame touch */
}

static int timed(int (*call)(int), int parameter)
{
	double start = seconds_off_cpu();
	int result = call(parameter);

	waited += seconds_off_cpu() - start;
	return result;
}

static void sleep_often(void)
{
	for (int i = 0; i < 25; i++) {
		work(3000);
		timed(poll_delay, 20000);
	}
}

static void *sleep_throughout(void *unused)
{
	pause();
	return unused;
}

static void bystander(void)
{
	pthread_t thread;

	for (int i = 0; i < 20; i++)
		pthread_create(&thread, NULL, sleep_throughout, NULL);
	sleep_often();
}

static void parent(void)
{
	if (fork())
		exit(wait(NULL) < 0);
	sleep_often();
}

/* One long wait, after work that has no switches. */
static void lock(void)
{
	int fd = open(argument, O_RDONLY);

	work(1000000);
	timed(take_lock, fd);
}

static void hold_lock(void)
{
	take_lock(open(argument, O_RDONLY));
	puts("held");
	fclose(stdout);
	exit(usleep(500000));
}

static void reader(void)
{
	while (timed(next_byte, STDIN_FILENO))
		work(5000);
}

static void slow_writer(void)
{
	for (int i = 0; i < 250 && write(STDOUT_FILENO, "", 1) == 1; i++)
		usleep(2000);
	exit(0);
}

static void writer(void)
{
	for (int i = 0; i < 80; i++)
		timed(log_line, PAGE_BYTES);
	fprintf(stderr, "%f\n", waited);
	exit(0);
}

static void slow_reader(void)
{
	char block[PAGE_BYTES];

	while (read(STDIN_FILENO, block, sizeof(block)) > 0)
		usleep(8000);
}

static void ping_pong(void)
{
	int pipes[2][2], side;

	if (pipe(pipes[0]) || pipe(pipes[1]))
		err(1, "pipe");
	side = fork() > 0;
	for (int i = 0; i < 1500; i++)
		if (write(pipes[side][1], "", 1) != 1 || !next_byte(pipes[!side][0]))
			err(1, "ping-pong");
	if (!side)
		_exit(0);
	wait(NULL);
}

/* The first burst of switches turns the tracing off, and the second overflows its ring. */
static void bursts(void)
{
	for (int i = 0; i < 2; i++) {
		ping_pong();
		timed(poll_delay, 900000);
	}
}

/* The kernel takes a long time to free this memory, after it has removed the events. */
static void teardown(void)
{
	for (int i = 0; i < 3000; i++)
		mmap(NULL, PAGE_BYTES, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

static void faults(void)
{
	int pages = 1000, fd = open(argument, O_RDONLY);
	char *disk = mmap(NULL, pages * PAGE_BYTES, PROT_READ, MAP_SHARED, fd, 0);

	if (madvise(disk, pages * PAGE_BYTES, MADV_RANDOM))
		err(1, "%s", argument);
	while (pages--)
		touch(disk + pages * PAGE_BYTES);
}

static void compute(void)
{
	work(1500000);
}

/* An idle master and two busy workers, until the master is killed. */
static void server(void)
{
	for (int i = 0; i < 2; i++) {
		if (fork())
			continue;
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		for (;;)
			compute();
	}
	pause();
}

static void steady(void)
{
	spin(atoi(argument) * 1000);
}

/* So many thousand rounds, give or take 15%. */
static void noisy(void)
{
	unsigned int draw = 0;

	if (getrandom(&draw, sizeof(draw), GRND_INSECURE) < 0)
		err(1, "getrandom");
	spin(atoi(argument) * (850 + draw % 301));
}

static void cold(void)
{
	spin(atoi(argument) * (open("warm", O_CREAT | O_EXCL, 0600) < 0 ? 1000 : 10000));
}

#define PROGRAM(name)	{ #name, name }

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*run)(void);
	} programs[] = {
		PROGRAM(sleep_often), PROGRAM(bystander), PROGRAM(parent), PROGRAM(lock),
		PROGRAM(hold_lock), PROGRAM(reader), PROGRAM(slow_writer), PROGRAM(ping_pong),
		PROGRAM(bursts), PROGRAM(teardown), PROGRAM(faults), PROGRAM(compute),
		PROGRAM(server), PROGRAM(steady), PROGRAM(noisy), PROGRAM(cold),
		PROGRAM(writer), PROGRAM(slow_reader), {}
	};

	for (int i = 0; argc > 1 && programs[i].name; i++) {
		if (strcmp(programs[i].name, argv[1]))
			continue;
		argument = argv[2];
		programs[i].run();
		if (waited)
			printf("%f\n", waited);
		return 0;
	}
	errx(2, "no such program");
}
