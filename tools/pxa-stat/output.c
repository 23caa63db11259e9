// SPDX-License-Identifier: GPL-2.0
/* Where the report goes. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output.h"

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

FILE *output_open(const struct options *options, int fallback_fd)
{
	int fd = options->output ? open_file(options) : duplicate(fallback_fd);
	FILE *stream = fd < 0 ? NULL : fdopen(fd, "w");

	name = options->output ?: name;
	if (!stream)
		err(EXIT_TROUBLE, "cannot write %s", name);
	return stream;
}

void output_begin(FILE *stream)
{
	if (must_truncate && ftruncate(fileno(stream), 0))
		err(EXIT_TROUBLE, "cannot write %s", name);
}

static bool check(bool succeeded)
{
	static bool has_warned;

	if (!succeeded && !has_warned)
		warn("cannot write %s", name);
	has_warned |= !succeeded;
	return succeeded;
}

bool output_flush(FILE *stream)
{
	return check(!fflush(stream) && !ferror(stream));
}

bool output_close(FILE *stream)
{
	bool flushed = output_flush(stream);

	return check(!fclose(stream)) && flushed;
}
