// SPDX-License-Identifier: GPL-2.0
/* The files that the report, the page and the stacks go to. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "print.h"

/* Every output that is a regular file of its own, and was opened by name. */
static struct output *files;

void output_reserve_standard_descriptors(void)
{
	int fd;

	/* A write to an O_PATH descriptor fails, and O_CLOEXEC leaves it closed for the command. */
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

/* A file that we have made, and had nothing to write to, is not left behind. */
static void remove_unwritten(void)
{
	for (const struct output *output = files; output; output = output->next)
		if (output->is_new && output->is_unwritten)
			unlink(output->name);
}

static void refuse_clash(const struct output *output, const struct stat *ours,
			 const struct options *options)
{
	struct stat other;

	if (options->baseline && !stat(options->baseline, &other) && is_same_file(ours, &other))
		errx(EXIT_USAGE, "%s would overwrite the baseline, %s; choose another file",
		     output->option, options->baseline);
	for (const struct output *earlier = files; earlier; earlier = earlier->next)
		if (!fstat(earlier->fd, &other) && is_same_file(ours, &other))
			errx(EXIT_USAGE, "%s and %s name the same file, %s", earlier->option,
			     output->option, output->name);
}

static int open_file(struct output *output, const struct options *options)
{
	struct stat ours, other;
	int fd;

	output->is_new = lstat(output->name, &other);
	fd = open(output->name, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
	if (fd < 0 || fstat(fd, &ours))
		return -1;
	if (!S_ISREG(ours.st_mode))
		return fd;
	refuse_clash(output, &ours, options);

	/*
	 * If the file is also our stdout or stderr, as in "-o /dev/stdout >log", share that
	 * descriptor's offset, so that the command's output is not overwritten.
	 */
	for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++) {
		if (!fstat(standard, &other) && is_same_file(&ours, &other)) {
			close(fd);
			return duplicate(standard);
		}
	}
	if (!files)
		atexit(remove_unwritten);
	output->is_unwritten = true;
	output->next = files;
	files = output;
	return fd;
}

void output_open(struct output *output, const struct options *options, const char *option,
		 const char *path, int fallback_fd)
{
	*output = (struct output){ .fd = -1, .option = option, .name = path ?: "the report" };
	if (!path && fallback_fd < 0)
		return;
	output->fd = path ? open_file(output, options) : duplicate(fallback_fd);
	if (output->fd < 0)
		err(EXIT_TROUBLE, "cannot write %s", output->name);
}

static bool check(const struct output *output, bool succeeded)
{
	if (!succeeded)
		warn("cannot write %s", output->name);
	return succeeded;
}

/* Truncates the file only if the new contents will fit, so that a full disk loses no old report. */
static bool empty_file(int fd, size_t size)
{
	if (size && fallocate(fd, FALLOC_FL_KEEP_SIZE, 0, size) && errno == ENOSPC)
		return false;
	return !ftruncate(fd, 0);
}

/*
 * Writes at most PIPE_BUF bytes at a time, so that write() never blocks while a signal is pending.
 */
bool output_write(struct output *output, const char *text)
{
	size_t left = strlen(text);

	if (output->is_unwritten && !check(output, empty_file(output->fd, left)))
		return false;
	output->is_unwritten = false;
	for (ssize_t written; left; text += written, left -= written) {
		/* Fail silently, because a warning might go to the same stalled reader. */
		if (!signals_wait_to_write(output->fd))
			return false;
		written = write(output->fd, text, left < PIPE_BUF ? left : PIPE_BUF);
		if (!check(output, written >= 0))
			return false;
	}
	return true;
}

bool output_close(struct output *output)
{
	return output->fd < 0 || check(output, !close(output->fd));
}

FILE *buffer_open(struct buffer *buffer)
{
	buffer->stream = allocated(open_memstream(&buffer->text, &buffer->size));
	return buffer->stream;
}

char *buffer_close(struct buffer *buffer)
{
	return allocated(fclose(buffer->stream) ? NULL : buffer->text);
}
