// SPDX-License-Identifier: GPL-2.0
/* Reads a file's symbols and debug information when they are first needed. */
#include <unistd.h>

#include "symbols.h"

static bool load_debug_file(struct image *image, const struct file *file)
{
	int fd = open_debug_file(file);
	struct elf elf;

	if (fd < 0)
		return false;
	if (!image->has_every_name) {
		table_free(&image->table);
		elf_load(&elf, fd);
		image->has_every_name = read_symtab(&image->table, &elf);
		elf_free(&elf);
	}
	debuginfo_load(&image->debuginfo, fd);
	close(fd);
	return true;
}

static void load_elf(struct image *image, const struct file *file)
{
	elf_load(&image->elf, file->fd);
	image->has_every_name = read_symtab(&image->table, &image->elf);
	if (!load_debug_file(image, file))
		debuginfo_load(&image->debuginfo, file->fd);
	if (!image->table.count) {
		table_free(&image->table);
		image->imports_helpers = read_dynsym(&image->table, &image->elf);
	}
}

struct image *image_of(struct file *file)
{
	if (file->image)
		return file->image;
	file->image = allocated(calloc(1, sizeof(*file->image)));
	if (file->kind == KERNEL_IMAGE)
		read_kallsyms(&file->image->table);
	else if (file->kind == KERNEL_PAGE)
		read_user_helpers(&file->image->table);
	else if (file->kind == GENERATED_CODE)
		read_perf_map(&file->image->table, file);
	else if (file_is_readable(file))
		load_elf(file->image, file);
	table_sort(&file->image->table);
	return file->image;
}

const struct scan *scan_of(struct file *file)
{
	struct image *image = image_of(file);

	if (!image->is_scanned)
		scan_code(&image->scan, file, &image->elf);
	image->is_scanned = true;
	return &image->scan;
}

void image_free(struct file *file)
{
	struct image *image = file->image;

	if (!image)
		return;
	elf_free(&image->elf);
	table_free(&image->table);
	debuginfo_free(&image->debuginfo);
	scan_free(&image->scan);
	free(image);
	file->image = NULL;
}
