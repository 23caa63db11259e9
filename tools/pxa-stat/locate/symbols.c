// SPDX-License-Identifier: GPL-2.0
/* Names for places: the kernel's from /proc/kallsyms, and a file's from elfutils' libdw. */
#include <fcntl.h>
#include <string.h>
#ifdef HAVE_LIBDW
#include <elfutils/libdwfl.h>
#endif

#include "locate.h"

struct names {
	struct symbol *symbols;		/* in order, by their offsets in the file */
	int count;
#ifdef HAVE_LIBDW
	struct Dwfl *session;
	Dwfl_Module *module;
	GElf_Addr code_address;		/* where the file would begin, if all of it were code */
#endif
};

/* A static libdw calls this for the board's libdebuginfod, which would bring another C library. */
void *__wrap_dlopen(const char *file, int mode)
{
	return NULL;
}

static void add_symbol(struct names *names, uint32_t start, uint32_t size, const char *name)
{
	names->symbols = grown(names->symbols, names->count, sizeof(struct symbol));
	names->symbols[names->count++] = (struct symbol){ start, start + size, name };
}

/* Of several names for one function, the last is used: the one with fewest underscores in front. */
static int compare_symbols(const void *a, const void *b)
{
	const struct symbol *one = a, *other = b;

	if (one->start != other->start)
		return one->start > other->start ? 1 : -1;
	return (int)strspn(other->name, "_") - (int)strspn(one->name, "_");
}

/* It gives no sizes, so each function ends where the next begins. Hidden addresses read as 0. */
static void read_kernel(struct names *names)
{
	FILE *list = kernel_open_symbols();
	char line[256], *rest;

	if (!list)
		return;
	while (fgets(line, sizeof(line), list)) {
		uint32_t address = strtoul(line, &rest, 16);

		if (address && strlen(rest) > strlen(" t ") && strchr("tTW", rest[1])) {
			rest += strlen(" t ");
			add_symbol(names, address, UINT32_MAX - address,
				   allocated(strndup(rest, strcspn(rest, ".\t\n"))));
		}
	}
	fclose(list);
}

#ifdef HAVE_LIBDW
static bool find_code(struct names *names)
{
	GElf_Addr bias;
	Elf *elf = dwfl_module_getelf(names->module, &bias);
	GElf_Phdr segment;

	for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
		if (segment.p_type == PT_LOAD && segment.p_flags & PF_X) {
			names->code_address = bias + segment.p_vaddr - segment.p_offset;
			return true;
		}
	}
	return false;
}

/* libdw would search the whole table for each address, which is slow for a large program. */
static void read_file(struct names *names, const struct file *file)
{
	static const Dwfl_Callbacks callbacks = { .find_debuginfo = dwfl_standard_find_debuginfo };
	int count;

	names->session = allocated(dwfl_begin(&callbacks));
	names->module = dwfl_report_elf(names->session, file->path, file->path,
					fcntl(file->fd, F_DUPFD_CLOEXEC, 0), 0, true);
	dwfl_report_end(names->session, NULL, NULL);
	if (!names->module || !find_code(names))
		return;

	count = dwfl_module_getsymtab(names->module);
	for (int i = 0; i < count; i++) {
		GElf_Addr address;
		GElf_Sym symbol;
		const char *name = dwfl_module_getsym_info(names->module, i, &symbol, &address,
							   NULL, NULL, NULL);

		/* The address of a Thumb function is odd. */
		if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size)
			add_symbol(names, (address & ~1ULL) - names->code_address, symbol.st_size,
				   name);
	}
}

char *source_line(struct place place)
{
	const struct names *names = symbol_at(place) ? place.file->names : NULL;
	const char *path = NULL;
	char *text;
	int line;

	if (names && names->module)
		path = dwfl_lineinfo(dwfl_module_getsrc(names->module,
							names->code_address + place.offset),
				     NULL, &line, NULL, NULL, NULL);
	if (!path || !line)
		return NULL;
	return allocated(asprintf(&text, "%s:%d", base_name(path), line) < 0 ? NULL : text);
}

bool can_read_symbols(void)
{
	return true;
}
#else
static void read_file(struct names *names, const struct file *file)
{
}

char *source_line(struct place place)
{
	return NULL;
}

bool can_read_symbols(void)
{
	return false;
}
#endif

static const struct names *names_of(struct file *file)
{
	if (file->names)
		return file->names;
	file->names = allocated(calloc(1, sizeof(*file->names)));
	if (file == &kernel_file)
		read_kernel(file->names);
	else
		read_file(file->names, file);
	if (file->names->count)
		qsort(file->names->symbols, file->names->count, sizeof(struct symbol),
		      compare_symbols);
	return file->names;
}

const struct symbol *symbol_at(struct place place)
{
	const struct names *names;
	int low = 0, high;

	if (!place.file || (place.file != &kernel_file && !file_is_intact(place.file)))
		return NULL;
	names = names_of(place.file);
	for (high = names->count; low < high;) {
		int middle = (low + high) / 2;

		if (names->symbols[middle].start <= place.offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low && place.offset < names->symbols[low - 1].end ? &names->symbols[low - 1] : NULL;
}
