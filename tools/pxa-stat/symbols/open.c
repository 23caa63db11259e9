// SPDX-License-Identifier: GPL-2.0
/*
 * Opens the file that a process mapped. Its path may by now lead to another file, and its inode
 * may have been rewritten or used again, so a file that we cannot be sure of is never read.
 */
#include <fcntl.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

#include "symbols.h"

/* Leave this many descriptors free, for writing the report and starting the next run. */
#define SPARE_DESCRIPTORS	8
#define BLOCK_WORDS		64
#define NR_BLOCKS		2048

static struct block {
	uint32_t serial, number;
	uint32_t words[BLOCK_WORDS];
} blocks[NR_BLOCKS];

int open_regular(const char *path, struct stat *status)
{
	int fd;

	/* Opening a FIFO can block, and opening a device can have effects. */
	if (stat(path, status) || !S_ISREG(status->st_mode))
		return -1;
	fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0 || (!fstat(fd, status) && S_ISREG(status->st_mode)))
		return fd;
	close(fd);
	return -1;
}

static double seconds(struct timespec time)
{
	return time.tv_sec + (double)time.tv_nsec / NSEC_PER_SEC;
}

/* A time in the future counts as before the boot, because a board with no RTC starts in 1970. */
uint64_t since_boot_ns(struct timespec change)
{
	struct timespec wall, uptime;
	double age;

	clock_gettime(CLOCK_MONOTONIC, &uptime);
	clock_gettime(CLOCK_REALTIME, &wall);
	age = seconds(wall) - seconds(change);
	return age < 0 || age > seconds(uptime) ? 0 : (seconds(uptime) - age) * NSEC_PER_SEC;
}

static bool is_same_inode(const struct file_id *a, const struct file_id *b)
{
	return a->major == b->major && a->minor == b->minor && a->inode == b->inode;
}

/*
 * On overlayfs, btrfs and NFS, a mapping does not show the device and inode that stat() does.
 * So we map the file ourselves, and see what the kernel calls it then.
 */
static bool is_mapped_as(int fd, const struct file_id *id)
{
	void *page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE, fd, 0);
	struct proc_maps maps;
	struct region region;
	bool is_same = false;

	if (page == MAP_FAILED)
		return false;
	if (proc_maps_open(&maps, getpid())) {
		while (!is_same && proc_maps_next(&maps, &region))
			is_same = region.start == (uintptr_t)page && is_same_inode(&region.id, id);
		proc_maps_close(&maps);
	}
	munmap(page, 1);
	return is_same;
}

/* Opens @path if it leads to the file's inode, and that has not changed since @unchanged_ns. */
static bool try_path(struct file *file, const char *path, uint64_t unchanged_ns)
{
	const struct stat *status = &file->status;
	struct file_id id;

	file->fd = open_regular(path, &file->status);
	if (file->fd < 0)
		return false;
	id = (struct file_id){ major(status->st_dev), minor(status->st_dev), status->st_ino };
	if (since_boot_ns(status->st_ctim) <= unchanged_ns &&
	    (is_same_inode(&id, &file->first.id) || is_mapped_as(file->fd, &file->first.id)))
		return true;
	close(file->fd);
	return false;
}

/* Tries the process's root and then ours: an mmap record is relative to one, /proc to the other. */
static bool open_by_name(struct file *file)
{
	const struct region *first = &file->first;
	char path[PATH_MAX + 32];

	snprintf(path, sizeof(path), "/proc/%d/root%s", first->pid, first->path);
	return try_path(file, path, first->time_ns) || try_path(file, first->path, first->time_ns);
}

/* While the process has the file mapped, /proc leads to it, whatever has become of its name. */
static bool open_through_process(struct file *file)
{
	const struct region *first = &file->first;
	char mapped[64], program[32], named[PATH_MAX + 32];
	struct proc_maps maps;
	struct region region;
	bool is_mapped = false;

	if (!proc_maps_open(&maps, first->pid))
		return false;
	while (!is_mapped && proc_maps_next(&maps, &region))
		is_mapped = is_same_inode(&region.id, &first->id);
	proc_maps_close(&maps);

	/* Only root may follow the first of these links. */
	snprintf(mapped, sizeof(mapped), "/proc/%d/map_files/%x-%x", maps.tid, region.start,
		 region.end);
	snprintf(program, sizeof(program), "/proc/%d/exe", maps.tid);
	snprintf(named, sizeof(named), "/proc/%d/root%s", maps.tid, first->path);
	return is_mapped &&
	       (try_path(file, mapped, UINT64_MAX) || try_path(file, program, UINT64_MAX) ||
		try_path(file, named, UINT64_MAX));
}

static enum file_state open_file(struct file *file)
{
	char magic[SELFMAG];
	struct rlimit limit;
	bool is_elf;

	if (file->kind != MAPPED_FILE || !(open_by_name(file) || open_through_process(file)))
		return UNREADABLE;
	/* ARMv5 has no execute-never bit, so data files are mapped as executable too. */
	is_elf = read(file->fd, magic, SELFMAG) == SELFMAG && !memcmp(magic, ELFMAG, SELFMAG);
	getrlimit(RLIMIT_NOFILE, &limit);
	if (is_elf && file->fd + SPARE_DESCRIPTORS < limit.rlim_cur)
		return IS_OPEN;
	close(file->fd);
	return is_elf ? UNREADABLE : NOT_ELF;
}

bool file_is_readable(struct file *file)
{
	static uint32_t serial;

	if (file->state == NOT_TRIED) {
		file->state = open_file(file);
		file->serial = ++serial;
	}
	return file->state == IS_OPEN;
}

uint32_t file_word(struct file *file, uint32_t offset)
{
	uint32_t index = offset / sizeof(uint32_t), number = index / BLOCK_WORDS;
	struct block *block;

	if (!file_is_readable(file))
		return 0;
	/* Offset each file in the cache, because most have their code near their start. */
	block = &blocks[(number + file->serial * (NR_BLOCKS / 13)) % NR_BLOCKS];
	if (block->serial != file->serial || block->number != number) {
		*block = (struct block){ file->serial, number };
		if (pread(file->fd, block->words, sizeof(block->words),
			  (off_t)number * sizeof(block->words)) < 0)
			return 0;
	}
	return block->words[index % BLOCK_WORDS];
}

void file_close(struct file *file)
{
	if (file->state == IS_OPEN)
		close(file->fd);
	file->state = UNREADABLE;
}
