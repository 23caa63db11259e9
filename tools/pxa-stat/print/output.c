// SPDX-License-Identifier: GPL-2.0
/* Where the report goes. */
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "print.h"

static const char *name = "the report";
static bool must_truncate;

void output_reserve_standard_descriptors(void)
{
	int fd;

	/* Writing to one of these fails, and the command finds it closed, as it was. */
	do {
		fd = open("/", O_PATH | O_CLOEXEC);
	} while (fd >= 0 && fd <= STDERR_FILENO);
	close(fd);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static int duplicate(int fd)
{
	return fcntl(fd, F_DUPFD_CLOEXEC, 0);
}

static int open_file(const struct options *options)
{
	int fd = open(options->output, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
	struct stat ours, other;

	if (fd < 0 || fstat(fd, &ours))
		return -1;
	if (!S_ISREG(ours.st_mode))
		return fd;
	if (options->baseline && !stat(options->baseline, &other) && is_same_file(&ours, &other))
		errx(EXIT_USAGE, "-o would overwrite the baseline, %s; choose another file",
		     options->baseline);

	/* As with "-o /dev/stdout >log": go on after the command's output, and not over it. */
	for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++) {
		if (!fstat(standard, &other) && is_same_file(&ours, &other)) {
			close(fd);
			return duplicate(standard);
		}
	}
	must_truncate = true;
	return fd;
}

int output_open(const struct options *options, int fallback_fd)
{
	int fd = options->output ? open_file(options) : duplicate(fallback_fd);

	name = options->output ?: name;
	if (fd < 0)
		err(EXIT_TROUBLE, "cannot write %s", name);
	return fd;
}

static bool check(bool succeeded)
{
	if (!succeeded)
		warn("cannot write %s", name);
	return succeeded;
}

/* In pieces that a pipe with room takes at once, so that a signal is never kept waiting. */
bool output_write(int fd, const char *text)
{
	size_t left = strlen(text);

	if (must_truncate && !check(!ftruncate(fd, 0)))
		return false;
	must_truncate = false;
	for (ssize_t written; left; text += written, left -= written) {
		/* A warning might go to the same stalled reader. */
		if (!signals_wait_to_write(fd))
			return false;
		written = write(fd, text, left < PIPE_BUF ? left : PIPE_BUF);
		if (!check(written >= 0))
			return false;
	}
	return true;
}

bool output_close(int fd)
{
	return check(!close(fd));
}

FILE *draft_open(struct draft *draft)
{
	draft->stream = allocated(open_memstream(&draft->text, &draft->size));
	return draft->stream;
}

char *draft_close(struct draft *draft)
{
	return allocated(fclose(draft->stream) ? NULL : draft->text);
}
