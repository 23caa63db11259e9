// SPDX-License-Identifier: GPL-2.0
/*
 * The files that held code. Each is opened when it is first seen, and kept open, so that it can
 * still be read if it is deleted later. One that is no longer what ran is never read.
 */
#include <fcntl.h>
#include <fnmatch.h>
#include <search.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "locate.h"

struct file kernel_file = { .path = "[kernel]", .fd = -1 };

static void *readable_files, *stale_files;

static int compare_files(const void *a, const void *b)
{
	const struct file *one = a, *other = b;

	return memcmp(&one->inode, &other->inode, sizeof(one->inode)) ?:
	       strcmp(one->path, other->path);
}

static bool is_c_library(const char *path)
{
	static const char *const patterns[] = {
		"*/lib[cm].so*", "*/lib[cm]-[0-9]*", "*/libuClibc*", "*/libpthread[.-]*",
		"*/libgcc_s.so*", "*/libstdc++.so*", "*/ld-*.so*",
	};

	for (int i = 0; i < ARRAY_SIZE(patterns); i++)
		if (!fnmatch(patterns[i], path, 0))
			return true;
	return false;
}

static double seconds(struct timespec time)
{
	return time.tv_sec + (double)time.tv_nsec / NSEC_PER_SEC;
}

/* A board with no battery starts in 1970, so a change that lies in the future is an old one. */
static uint64_t since_boot_ns(struct timespec change)
{
	struct timespec wall, uptime;
	double age;

	clock_gettime(CLOCK_REALTIME, &wall);
	clock_gettime(CLOCK_MONOTONIC, &uptime);
	age = seconds(wall) - seconds(change);
	return age < 0 || age > seconds(uptime) ? 0 : (seconds(uptime) - age) * NSEC_PER_SEC;
}

static void open_file(struct file *file)
{
	struct stat status;

	/* Opening anything else, such as a device that has taken the name, could have effects. */
	if (stat(file->path, &status) || !S_ISREG(status.st_mode) || status.st_ino != file->inode)
		return;
	file->fd = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	file->changed_ns = since_boot_ns(status.st_ctim);
	file->modified = status.st_mtim;
}

static struct file *find_or_add(void **tree, const char *path, uint64_t inode)
{
	struct file wanted = { .path = (char *)path, .inode = inode, .fd = -1 }, *file;
	struct file **node = allocated(tsearch(&wanted, tree, compare_files));

	if (*node != &wanted)
		return *node;
	file = allocated(malloc(sizeof(*file)));
	*file = wanted;
	file->path = allocated(strdup(path));
	file->is_c_library = is_c_library(path);
	if (tree == &readable_files)
		open_file(file);
	*node = file;
	return file;
}

struct file *file_get(const char *path, uint64_t inode, uint64_t mapped_ns)
{
	struct file *file = find_or_add(&readable_files, path, inode);

	return file->changed_ns > mapped_ns ? find_or_add(&stale_files, path, inode) : file;
}

bool file_is_intact(const struct file *file)
{
	struct stat status;

	return !fstat(file->fd, &status) && status.st_mtim.tv_sec == file->modified.tv_sec &&
	       status.st_mtim.tv_nsec == file->modified.tv_nsec;
}

int compare_places(const struct place *a, const struct place *b)
{
	if (a->file != b->file)
		return (uintptr_t)a->file > (uintptr_t)b->file ? 1 : -1;
	return (a->offset > b->offset) - (a->offset < b->offset);
}
