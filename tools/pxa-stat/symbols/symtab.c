// SPDX-License-Identifier: GPL-2.0
/* The symbols of an ELF file, and the names of its PLT stubs. */
#include "symbols.h"

#define LONGEST_IMPORT	1024

static const Elf32_Shdr *section_of(const struct elf *elf, const Elf32_Sym *entry)
{
	return entry->st_shndx < elf->nr_sections ? &elf->sections[entry->st_shndx] : NULL;
}

/* Assembler often gives its routines neither a type nor a size. */
static bool is_code(const struct elf *elf, const Elf32_Sym *entry)
{
	const Elf32_Shdr *section = section_of(elf, entry);
	int type = ELF32_ST_TYPE(entry->st_info);

	if (type == STT_NOTYPE)
		return section && section->sh_flags & SHF_EXECINSTR;
	return type == STT_FUNC && entry->st_shndx != SHN_UNDEF;
}

/*
 * A symbol without a size extends to the next one, but only if no symbol has been stripped.
 * Otherwise it would cover code that is not its own.
 */
static void add_entries(struct table *table, const struct elf *elf, const Elf32_Sym *entries,
			int count, uint32_t names_size, bool has_every_name)
{
	for (const Elf32_Sym *entry = entries; entry < entries + count; entry++) {
		const Elf32_Shdr *section = section_of(elf, entry);
		/* The address of a Thumb function is odd. */
		struct symbol symbol = {
			.start = entry->st_value & ~1,
			.end = (entry->st_value & ~1) + entry->st_size,
			.name = entry->st_name < names_size ? table->names + entry->st_name : "",
			.is_weak = ELF32_ST_BIND(entry->st_info) == STB_WEAK,
			.is_unsized = !entry->st_size,
		};

		/* $a, $t and $d only mark where Arm code, Thumb code and data begin. */
		if (!is_code(elf, entry) || !symbol.name[0] || symbol.name[0] == '$')
			continue;
		if (symbol.is_unsized && has_every_name && section)
			symbol.end = section->sh_addr + section->sh_size;
		if (symbol.end > symbol.start && !table_add(table, symbol))
			return;
	}
}

bool read_symtab(struct table *table, const struct elf *elf)
{
	const Elf32_Shdr *symtab = NULL, *strtab;
	bool has_locals = false;
	Elf32_Sym *entries;
	int count;

	for (int i = 0; i < elf->nr_sections; i++)
		if (elf->sections[i].sh_type == SHT_SYMTAB)
			symtab = &elf->sections[i];
	if (!symtab || symtab->sh_link >= (uint32_t)elf->nr_sections)
		return false;
	strtab = &elf->sections[symtab->sh_link];
	table->names = elf_read(elf, strtab->sh_offset, strtab->sh_size);
	entries = table->names ? elf_read(elf, symtab->sh_offset, symtab->sh_size) : NULL;
	if (!entries)
		return false;

	/* "strip -x" leaves only the global symbols. */
	count = symtab->sh_size / sizeof(*entries);
	for (int i = 0; i < count && !has_locals; i++)
		has_locals = ELF32_ST_BIND(entries[i].st_info) == STB_LOCAL &&
			     is_code(elf, &entries[i]);
	add_entries(table, elf, entries, count, strtab->sh_size, has_locals);
	free(entries);
	return has_locals;
}

/*
 * OpenWrt strips even the section headers, and the dynamic section does not give the size of the
 * symbol table. It ends where the next of the dynamic tables begins.
 */
static uint32_t dynsym_size(const struct elf *elf, uint32_t start)
{
	static const int tags[] = { DT_STRTAB, DT_HASH, DT_GNU_HASH, DT_VERSYM };
	uint32_t size = UINT32_MAX;

	for (int i = 0; i < ARRAY_SIZE(tags); i++) {
		uint32_t next = elf_dynamic(elf, tags[i]);

		if (next > start && next - start < size)
			size = next - start;
	}
	return size;
}

bool read_dynsym(struct table *table, const struct elf *elf)
{
	uint32_t start = elf_dynamic(elf, DT_SYMTAB), size = dynsym_size(elf, start);
	uint32_t names_size = elf_dynamic(elf, DT_STRSZ);
	int count = size / sizeof(Elf32_Sym);
	bool imports_helpers = false;
	Elf32_Sym *entries;

	table->names = elf_read(elf, elf_offset(elf, elf_dynamic(elf, DT_STRTAB)), names_size);
	entries = start && table->names ? elf_read(elf, elf_offset(elf, start), size) : NULL;
	if (!entries)
		return false;
	add_entries(table, elf, entries, count, names_size, false);
	for (int i = 0; i < count && !imports_helpers; i++)
		imports_helpers = entries[i].st_shndx == SHN_UNDEF &&
				  entries[i].st_name < names_size &&
				  helper_work(table->names + entries[i].st_name) != OWN_WORK;
	free(entries);
	return imports_helpers;
}

static uint32_t word_at(struct file *file, const struct elf *elf, uint32_t address)
{
	return file_word(file, elf_offset(elf, address));
}

/*
 * A stub is "add ip, pc, #a", one or two of "add ip, ip, #b", and "ldr pc, [ip, #c]!". Returns
 * the address of the GOT slot that it jumps through, or 0 if no stub starts at @stub->start.
 */
static uint32_t decode_stub(struct file *file, const struct elf *elf, struct symbol *stub)
{
	uint32_t insn = word_at(file, elf, stub->start), slot = stub->start + 8;

	if (insn >> 12 != 0xe28fc)
		return 0;
	stub->end = stub->start + 4;
	do {
		slot += arm_immediate(insn);
		insn = word_at(file, elf, stub->end);
		stub->end += 4;
	} while (insn >> 12 == 0xe28cc);
	return insn >> 12 == 0xe5bcf ? slot + (insn & 0xfff) : 0;
}

/* The PLT's relocations are in the order of their slots. */
static char *import_name(struct file *file, const struct elf *elf, uint32_t slot)
{
	uint32_t first = elf_dynamic(elf, DT_JMPREL), names_size = elf_dynamic(elf, DT_STRSZ);
	uint32_t relocation = first + (slot - word_at(file, elf, first)) / 4 * sizeof(Elf32_Rel);
	uint32_t index = ELF32_R_SYM(word_at(file, elf, relocation + 4));
	uint32_t name = word_at(file, elf, elf_dynamic(elf, DT_SYMTAB) + index * sizeof(Elf32_Sym));

	if (!first || word_at(file, elf, relocation) != slot || !index || name >= names_size)
		return NULL;
	return elf_read(elf, elf_offset(elf, elf_dynamic(elf, DT_STRTAB) + name),
			names_size - name < LONGEST_IMPORT ? names_size - name : LONGEST_IMPORT);
}

bool find_plt_stub(struct file *file, const struct elf *elf, uint32_t address, struct symbol *stub)
{
	/* Thumb code enters a stub through "bx pc" in the word before it. */
	if ((word_at(file, elf, address & ~3) & 0xffff) == 0x4778)
		address += 4;
	for (int back = 0; back < 16; back += 4) {
		uint32_t slot;

		*stub = (struct symbol){ (address & ~3) - back };
		slot = decode_stub(file, elf, stub);
		if (slot) {
			stub->name = address < stub->end ? import_name(file, elf, slot) : NULL;
			return stub->name;
		}
	}
	return false;
}
