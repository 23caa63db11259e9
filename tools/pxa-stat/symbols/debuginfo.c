// SPDX-License-Identifier: GPL-2.0
/*
 * Finds and loads DWARF. libdw's own search is not used, because it opens whatever has the right
 * name, even a FIFO, and may ask a debuginfod server.
 */
#include "symbols.h"

#ifdef HAVE_LIBDW
#include <elfutils/libdwelf.h>
#include <limits.h>
#include <unistd.h>

#define DEBUG_ROOT	"/usr/lib/debug"
#define LONGEST_ID	64

/* How a debug file is recognised: by its build ID, or with none, by its checksum. */
struct wanted {
	const void *id;
	ssize_t id_size;
	GElf_Word crc;
};

static Elf *begin_elf(int fd)
{
	elf_version(EV_CURRENT);
	return elf_begin(fd, ELF_C_READ, NULL);
}

static uint32_t crc32_of(int fd)
{
	unsigned char bytes[4096];
	uint32_t crc = ~0;
	ssize_t size;

	while ((size = read(fd, bytes, sizeof(bytes))) > 0) {
		for (int i = 0; i < size; i++) {
			crc ^= bytes[i];
			for (int bit = 0; bit < 8; bit++)
				crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
		}
	}
	return ~crc;
}

static bool is_wanted(int fd, const struct wanted *wanted)
{
	const void *id;
	bool is_same;
	Elf *elf;

	if (wanted->id_size <= 0)
		return crc32_of(fd) == wanted->crc;
	elf = begin_elf(fd);
	is_same = elf && dwelf_elf_gnu_build_id(elf, &id) == wanted->id_size &&
		  !memcmp(id, wanted->id, wanted->id_size);
	elf_end(elf);
	return is_same;
}

static int open_if_wanted(const char *path, const struct wanted *wanted)
{
	struct stat status;
	int fd = open_regular(path, &status);

	if (fd < 0 || is_wanted(fd, wanted))
		return fd;
	close(fd);
	return -1;
}

static int open_by_build_id(const struct wanted *wanted)
{
	char path[PATH_MAX] = DEBUG_ROOT "/.build-id/", *end = path + strlen(path);

	if (wanted->id_size <= 0 || wanted->id_size > LONGEST_ID)
		return -1;
	for (int i = 0; i < wanted->id_size; i++)
		end += sprintf(end, "%02x%s", ((const uint8_t *)wanted->id)[i], i ? "" : "/");
	sprintf(end, ".debug");
	return open_if_wanted(path, wanted);
}

/* Looks where gdb does. With no .gnu_debuglink, the name is the file's own and ".debug". */
static int open_by_link(const char *file, const char *link, const struct wanted *wanted)
{
	static const char *const around_directory[][2] = {
		{ "", "" }, { "", ".debug/" }, { DEBUG_ROOT, "" },
	};
	char path[PATH_MAX];
	int fd = -1;

	for (int i = 0; i < ARRAY_SIZE(around_directory) && fd < 0; i++) {
		snprintf(path, sizeof(path), "%s%.*s%s%s%s", around_directory[i][0],
			 (int)(base_name(file) - file), file, around_directory[i][1],
			 link ?: base_name(file), link ? "" : ".debug");
		if (strcmp(path, file))
			fd = open_if_wanted(path, wanted);
	}
	return fd;
}

int open_debug_file(const struct file *file)
{
	Elf *elf = begin_elf(file->fd);
	struct wanted wanted = {};
	const char *link;
	int fd;

	if (!elf)
		return -1;
	wanted.id_size = dwelf_elf_gnu_build_id(elf, &wanted.id);
	link = dwelf_elf_gnu_debuglink(elf, &wanted.crc);
	fd = open_by_build_id(&wanted);
	if (fd < 0 && (link || wanted.id_size > 0))
		fd = open_by_link(file->first.path, link, &wanted);
	elf_end(elf);
	return fd;
}

/* The uncompressed size of the sections that are not loaded at run time. */
static double debug_bytes(Elf *elf)
{
	Elf_Scn *section = NULL;
	GElf_Chdr packed;
	GElf_Shdr header;
	double bytes = 0;

	while ((section = elf_nextscn(elf, section)) && gelf_getshdr(section, &header)) {
		if (!(header.sh_flags & SHF_ALLOC))
			bytes += gelf_getchdr(section, &packed) ? packed.ch_size : header.sh_size;
	}
	return bytes;
}

/* libdw exits if it runs out of memory, so it is given only what is sure to fit. */
static Dwarf *load_dwarf(int fd)
{
	Elf *elf = begin_elf(fd);
	Dwarf *dwarf = NULL;

	if (elf && can_spare_memory(debug_bytes(elf)))
		dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
	if (dwarf)
		elf_cntl(elf, ELF_C_FDDONE);
	else
		elf_end(elf);
	return dwarf;
}

static void end_dwarf(Dwarf *dwarf)
{
	Elf *elf = dwarf_getelf(dwarf);

	dwarf_end(dwarf);
	elf_end(elf);
}

/*
 * Loads the file that .gnu_debugaltlink names. Returns false if it is missing: the DWARF must then
 * go unused, or libdw would start its own search.
 */
static bool load_common(struct debuginfo *info)
{
	struct wanted wanted = {};
	const char *path;
	int fd;

	wanted.id_size = dwelf_dwarf_gnu_debugaltlink(info->own, &path, &wanted.id);
	if (wanted.id_size <= 0)
		return !wanted.id_size;
	fd = open_by_build_id(&wanted);
	if (fd < 0)
		fd = open_if_wanted(path, &wanted);
	if (fd < 0)
		return false;
	info->common = load_dwarf(fd);
	close(fd);
	dwarf_setalt(info->own, info->common);
	return info->common;
}

void debuginfo_load(struct debuginfo *info, int fd)
{
	info->own = load_dwarf(fd);
	info->cfi = dwarf_getcfi(info->own);
	info->has_source = info->own && load_common(info);
}

void debuginfo_free(struct debuginfo *info)
{
	end_dwarf(info->own);
	end_dwarf(info->common);
}

bool can_read_debuginfo(void)
{
	return true;
}
#else
int open_debug_file(const struct file *file)
{
	return -1;
}

void debuginfo_load(struct debuginfo *info, int fd)
{
}

void debuginfo_free(struct debuginfo *info)
{
}

bool can_read_debuginfo(void)
{
	return false;
}
#endif
