// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "system.h"

const char *read_text(const char *path)
{
	static char text[65536];
	FILE *file = fopen(path, "r");
	size_t length;

	if (!file)
		return NULL;
	length = fread(text, 1, sizeof(text) - 1, file);
	fclose(file);
	text[length - (length && text[length - 1] == '\n')] = '\0';
	return text;
}

long read_number(const char *path)
{
	const char *text = read_text(path);

	if (!text)
		err(1, "%s", path);
	return strtol(text, NULL, 0);
}

void write_text(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);

	if (fd < 0 || write(fd, text, strlen(text)) < 0)
		err(1, "writing %s to %s", text, path);
	close(fd);
}

void write_number(const char *path, long number)
{
	char text[24];

	snprintf(text, sizeof(text), "%ld", number);
	write_text(path, text);
}

uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 * MS + now.tv_nsec;
}

bool kernel_is(int major, int minor, int least_update)
{
	int running[3];

	return sscanf(read_text("/proc/sys/kernel/osrelease"), "%d.%d.%d", &running[0], &running[1],
		      &running[2]) == 3 &&
	       running[0] == major && running[1] == minor && running[2] >= least_update;
}

pid_t must_fork(void)
{
	pid_t child = fork();

	if (child < 0)
		err(1, "fork");
	return child;
}

int wait_for(pid_t child)
{
	int status;

	while (waitpid(child, &status, 0) != child)
		if (errno != EINTR)
			err(1, "waitpid");
	return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void run_alone(void)
{
	if (sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }))
		err(1, "sched_setscheduler");
}

void flush_caches(void)
{
	pid_t child = must_fork();

	if (!child)
		_exit(0);
	wait_for(child);
}

uint32_t *map_physical(off_t address)
{
	int fd = open("/dev/mem", O_RDWR | O_SYNC);
	void *page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, fd, address);

	close(fd);
	return page == MAP_FAILED ? NULL : page;
}

long interrupt_count(const char *name)
{
	const char *table = read_text("/proc/interrupts"), *line = strstr(table, name);

	if (!line)
		return -1;
	while (line[-1] != '\n')
		line--;
	return strtol(strchr(line, ':') + 1, NULL, 10);
}

int open_log(void)
{
	int log = open("/dev/kmsg", O_RDONLY | O_NONBLOCK);

	if (log < 0 || lseek(log, 0, SEEK_END) < 0)
		err(1, "/dev/kmsg");
	return log;
}

int log_lines_with(int log, const char *text)
{
	char line[2048];
	ssize_t length;
	int found = 0;

	while ((length = read(log, line, sizeof(line) - 1)) > 0) {
		line[length] = '\0';
		found += !!strstr(line, text);
	}
	return found;
}
