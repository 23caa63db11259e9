// SPDX-License-Identifier: GPL-2.0
/* The function and the source line of an instruction, each looked up once. */
#include <search.h>

#include "symbols.h"

static unsigned int epoch;

/* struct function and struct location both have their key as their first member. */
static int compare_keys(const void *a, const void *b)
{
	uint32_t one = *(const uint32_t *)a, other = *(const uint32_t *)b;

	return (one > other) - (one < other);
}

static void *find(void **tree, uint32_t key)
{
	void **node = tfind(&key, tree, compare_keys);

	return node ? *node : NULL;
}

static void *insert(void **tree, const void *object, size_t size)
{
	void *copy = duplicated(object, size);

	allocated(tsearch(copy, tree, compare_keys));
	return copy;
}

static void describe_named(struct function *function, const struct symbol *symbol)
{
	enum file_kind kind = function->file->kind;

	function->end = symbol->end;
	function->name = kind == GENERATED_CODE ? allocated(strdup(symbol->name)) :
						  readable_name(symbol->name);
	function->work = kind == KERNEL_IMAGE ? kernel_work(symbol->name) :
						helper_work(symbol->name);
	function->is_runtime |= kind == MAPPED_FILE &&
				(symbol->has_runtime_alias || is_runtime_name(symbol->name));
}

static enum work nameless_work(struct file *file)
{
	const struct image *image = image_of(file);

	if (file->kind == KERNEL_PAGE || file->kind == KERNEL_IMAGE)
		return OWN_WORK;
	if (!file_is_readable(file))
		return UNREAD_CODE;
	return image->has_every_name || image->imports_helpers || scan_of(file)->has_libgcc ?
	       OWN_WORK : STRIPPED_CODE;
}

/* With no @symbol, the function is known only by its start. */
static struct function *function_at(struct file *file, uint32_t start, const struct symbol *symbol)
{
	struct function *known = find(&file->functions, start), function = { start, .file = file };

	if (known)
		return known;
	function.is_library = file->kind == MAPPED_FILE ? is_runtime_library(file->first.path) :
							  file->kind != GENERATED_CODE;
	function.is_runtime = function.is_library;
	if (symbol)
		describe_named(&function, symbol);
	else
		function.work = nameless_work(file);
	return insert(&file->functions, &function, sizeof(function));
}

/* A stub is part of the function that it leads to, and never the user's own code. */
static const struct function *plt_function(struct file *file, const struct symbol *stub)
{
	struct function *function = find(&file->functions, stub->start);
	char *name;

	if (!function) {
		function = function_at(file, stub->start, stub);
		name = function->name;
		function->name = formatted("%s@plt", name);
		function->is_runtime = true;
		free(name);
	}
	free((char *)stub->name);
	return function;
}

/*
 * Functions start at even addresses, so unnamed ones get odd keys, which cannot collide with them.
 */
static const struct function *find_function(struct file *file, const struct location *location)
{
	const struct image *image = image_of(file);
	const struct symbol *symbol = table_find(&image->table, location->address);
	uint32_t start = 0;
	struct symbol stub;

	if (!symbol && file_is_readable(file)) {
		if (find_plt_stub(file, &image->elf, location->address, &stub))
			return plt_function(file, &stub);
		symbol = table_find(&scan_of(file)->helpers, location->address);
		start = scan_function_start(scan_of(file), location->offset);
	}
	return function_at(file, symbol ? symbol->start : start | 1, symbol);
}

struct location *location_at(struct file *file, uint32_t offset)
{
	struct location *known, location = { offset };

	/*
	 * Drop the cached locations in a new epoch, unless the file is closed and cannot be
	 * re-read.
	 */
	if (file->epoch != epoch && (file->kind != MAPPED_FILE || file->state == IS_OPEN)) {
		locations_free(file);
		if (file->kind == GENERATED_CODE)
			image_free(file);
		file->epoch = epoch;
	}
	known = find(&file->locations, offset);
	if (known)
		return known;
	location.address = elf_address(&image_of(file)->elf, offset);
	location.function = find_function(file, &location);
	return insert(&file->locations, &location, sizeof(location));
}

const struct source *source_of(struct location *location)
{
	const struct function *function = location->function;

	if (!location->has_sought_source)
		location->source = find_source(&image_of(function->file)->debuginfo,
					       location->address, function->is_runtime);
	location->has_sought_source = true;
	return &location->source;
}

const char *path_of(const struct function *function)
{
	const struct file *file = function->file;

	return file->kind == GENERATED_CODE && !function->name ? NULL : file->first.path;
}

static void free_function(void *object)
{
	struct function *function = object;

	free(function->name);
	free(function);
}

static void free_location(void *object)
{
	struct location *location = object;

	free(location->source.line);
	free(location->source.inlined);
	free(location);
}

void locations_free(struct file *file)
{
	tdestroy(file->functions, free_function);
	tdestroy(file->locations, free_location);
	file->functions = NULL;
	file->locations = NULL;
}

void locations_new_epoch(void)
{
	epoch++;
}
