// SPDX-License-Identifier: GPL-2.0
/*
 * The files that held code. The processes that map a file share one object for it. The file is
 * opened soon after it is mapped, so that it can still be read if it is then deleted or replaced.
 */
#include <search.h>

#include "symbols.h"

struct file kernel_file = { KERNEL_IMAGE, { .path = "[kernel]" }, .refs = 1 };
struct file vectors_file = { KERNEL_PAGE, { .path = "[vectors]" }, .refs = 1 };
struct file unknown_file = { GENERATED_CODE, { .path = "" }, .refs = 1 };
static struct file sigpage_file = { KERNEL_PAGE, { .path = "[sigpage]" }, .refs = 1 };

/* Every mapped file is in the list. The tree has those that a new mapping may share. */
static struct file *mapped_files;
static void *current_files;

static int compare_files(const void *a, const void *b)
{
	const struct region *one = &((const struct file *)a)->first;
	const struct region *other = &((const struct file *)b)->first;

	return memcmp(&one->id, &other->id, sizeof(one->id)) ?: strcmp(one->path, other->path);
}

static struct file *find_current(const struct region *region)
{
	struct file **node = tfind(&(struct file){ .first = *region }, &current_files,
				   compare_files);

	return node ? *node : NULL;
}

static struct file *new_file(enum file_kind kind, const struct region *first, char *path)
{
	struct file *file = allocated(malloc(sizeof(*file)));

	*file = (struct file){ kind, *first, .refs = 1 };
	file->first.path = path;
	return file;
}

static void free_file(struct file *file)
{
	file_close(file);
	locations_free(file);
	image_free(file);
	free((char *)file->first.path);
	free(file);
}

/* Closes the file if it has been written to. Returns whether it is open but has been deleted. */
static bool check_file(struct file *file)
{
	struct stat now;

	if (file->state != IS_OPEN)
		return false;
	if (!fstat(file->fd, &now) && now.st_size == file->status.st_size &&
	    now.st_mtim.tv_sec == file->status.st_mtim.tv_sec &&
	    now.st_mtim.tv_nsec == file->status.st_mtim.tv_nsec)
		return !now.st_nlink;
	file_close(file);
	return false;
}

/*
 * Whether @region can use @file. If not, a new object is made, because the contents may have
 * changed, or the new process may give us a way to open the file.
 */
static bool can_share(struct file *file, const struct region *region)
{
	if (file->first.pid == region->pid && file->state != IS_OPEN)
		return true;
	file_is_readable(file);
	check_file(file);
	return file->state != UNREADABLE;
}

struct file *file_of_region(const struct region *region)
{
	struct file *file;

	if (!strcmp(region->path, sigpage_file.first.path))
		return file_get(&sigpage_file);
	file = find_current(region);
	if (file && can_share(file, region))
		return file_get(file);
	if (file)
		tdelete(file, &current_files, compare_files);
	file = new_file(MAPPED_FILE, region, allocated(strdup(region->path)));
	file->next = mapped_files;
	mapped_files = file;
	allocated(tsearch(file, &current_files, compare_files));
	return file;
}

struct file *file_of_generated_code(pid_t pid, uint64_t born_ns)
{
	return new_file(GENERATED_CODE, &(struct region){ pid, born_ns },
			formatted("/tmp/perf-%d.map", pid));
}

struct file *file_get(struct file *file)
{
	file->refs++;
	return file;
}

/* A mapped file stays until the next sweep, because a script will soon map it again. */
void file_put(struct file *file)
{
	if (file && !--file->refs && file->kind == GENERATED_CODE)
		free_file(file);
}

/* Returns whether to keep the file. An unused one stays if its symbols were read, which is slow. */
static bool sweep_file(struct file *file, bool (*release)(struct file *, void *), void *context)
{
	if (file->refs)
		file_is_readable(file);
	if (check_file(file) && (!file->refs || release(file, context)))
		file_close(file);
	if (file->state == UNREADABLE)
		image_free(file);
	return file->refs || file->image;
}

void files_sweep(bool (*release)(struct file *file, void *context), void *context)
{
	struct file **link = &mapped_files, *file;

	while ((file = *link)) {
		if (sweep_file(file, release, context)) {
			link = &file->next;
			continue;
		}
		*link = file->next;
		if (find_current(&file->first) == file)
			tdelete(file, &current_files, compare_files);
		free_file(file);
	}
}
