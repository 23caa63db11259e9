// SPDX-License-Identifier: GPL-2.0
/*
 * One pass over the code of a file that lacks symbols. It finds libgcc's helpers, by comparing
 * whole routines with our own copy, and it finds where the other functions seem to begin.
 */
#include <unistd.h>

#include "symbols.h"

/*
 * Compare at least this many words. A shorter routine could match by chance, so what follows it in
 * libgcc must match too.
 */
#define LEAST_WORDS	5
#define FILTER_SIZE	4096

/*
 * Any other compiler runtime would define these itself. So a file that has libgcc's version of one
 * has no helpers that we fail to recognise.
 */
static const char *const basic_helpers[] = {
	"__aeabi_idiv", "__aeabi_uidiv", "__aeabi_dadd", "__aeabi_fadd", "__aeabi_dmul",
	"__aeabi_fmul", "__aeabi_ldivmod", "__aeabi_uldivmod",
};

static unsigned int hash(uint32_t word)
{
	return (word ^ word >> 12) % FILTER_SIZE;
}

/* Compares two instructions, but ignores a branch's offset, which depends on the link. */
static bool is_same(uint32_t a, uint32_t b)
{
	return a == b || (a >> 24 == b >> 24 && (a >> 25 & 7) == 5);
}

static int words_in(const struct routine *routine)
{
	const uint32_t *end = libgcc_routines[nr_libgcc_routines].start;

	for (int i = 0; i < nr_libgcc_routines; i++)
		if (libgcc_routines[i].start > routine->start && libgcc_routines[i].start < end)
			end = libgcc_routines[i].start;
	return end - routine->start;
}

static bool is_copy_of(const struct routine *routine, struct file *file, uint32_t offset)
{
	int words = LEAST_WORDS;

	for (int i = 0; i < words; i++) {
		if (!is_same(routine->start[i], file_word(file, offset + 4 * i)))
			return false;
		if (i == LEAST_WORDS - 1)
			words = words_in(routine);
	}
	return true;
}

static void find_helper(struct scan *scan, struct file *file, const struct elf *elf,
			uint32_t offset, uint32_t insn)
{
	for (int i = 0; i < nr_libgcc_routines; i++) {
		const struct routine *routine = &libgcc_routines[i];
		struct symbol symbol = { .name = routine->name };

		if (routine->start[0] != insn || !is_copy_of(routine, file, offset))
			continue;
		symbol.start = elf_address(elf, offset);
		symbol.end = symbol.start + 4 * words_in(routine);
		table_add(&scan->helpers, symbol);
		for (int j = 0; j < ARRAY_SIZE(basic_helpers); j++)
			scan->has_libgcc |= !strcmp(routine->name, basic_helpers[j]);
	}
}

static void mark_entry(struct scan *scan, uint32_t index)
{
	if (index < scan->nr_words)
		scan->entries[index / 32] |= 1U << index % 32;
}

/* A function begins where a call leads, or where the link register is pushed. */
static void find_entry(struct scan *scan, uint32_t index, uint32_t insn)
{
	if (insn >> 24 == 0xeb)
		mark_entry(scan, index + 2 + ((int32_t)(insn << 8) >> 8));
	else if (insn >> 14 == 0xe92d4000 >> 14 || insn == 0xe52de004)
		mark_entry(scan, index);
}

static void scan_segment(struct scan *scan, struct file *file, const struct elf *elf,
			 const Elf32_Phdr *segment)
{
	uint32_t index = segment->p_offset / 4, end = index + segment->p_filesz / 4, words[1024];
	bool may_begin_helper[FILTER_SIZE] = {};
	ssize_t size;

	for (int i = 0; i < nr_libgcc_routines; i++)
		may_begin_helper[hash(libgcc_routines[i].start[0])] = true;
	while (index < end && (size = pread(elf->fd, words, sizeof(words), 4LL * index)) >= 4) {
		for (int i = 0; i < size / 4; i++, index++) {
			find_entry(scan, index, words[i]);
			if (may_begin_helper[hash(words[i])])
				find_helper(scan, file, elf, 4 * index, words[i]);
		}
	}
}

/* Recognises a Go program, which has Go's own helpers even if cgo has linked libgcc's too. */
static bool is_go_note(const struct elf *elf, const Elf32_Phdr *segment)
{
	char *notes = elf_read(elf, segment->p_offset, segment->p_filesz);
	bool is_go = notes && memmem(notes, segment->p_filesz, "\0Go\0", sizeof("\0Go\0"));

	free(notes);
	return is_go;
}

void scan_code(struct scan *scan, struct file *file, const struct elf *elf)
{
	uint32_t nr_words = (uint32_t)file->status.st_size / 4;
	bool is_go = false;

	scan->entries = calloc(nr_words / 32 + 1, sizeof(uint32_t));
	scan->nr_words = scan->entries ? nr_words : 0;
	for (int i = 0; i < elf->nr_segments; i++) {
		const Elf32_Phdr *segment = &elf->segments[i];

		if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
			scan_segment(scan, file, elf, segment);
		is_go |= segment->p_type == PT_NOTE && is_go_note(elf, segment);
	}
	scan->has_libgcc &= !is_go;
	table_sort(&scan->helpers);
}

uint32_t scan_function_start(const struct scan *scan, uint32_t offset)
{
	uint32_t index = offset / 4, at = index / 32, bits;

	if (index >= scan->nr_words)
		return 0;
	bits = scan->entries[at] & ((2U << index % 32) - 1);
	while (!bits && at)
		bits = scan->entries[--at];
	return bits ? 4 * (32 * at + 31 - __builtin_clz(bits)) : 0;
}

void scan_free(struct scan *scan)
{
	table_free(&scan->helpers);
	free(scan->entries);
}
