// SPDX-License-Identifier: GPL-2.0
/*
 * The headers of a 32-bit ELF file. They are read without libelf, which is optional, and
 * without mmap(), which raises SIGBUS if someone truncates the file.
 */
#include <unistd.h>

#include "symbols.h"

#define SMALL_BYTES	(64 << 10)

void *elf_read(const struct elf *elf, uint32_t offset, uint64_t size)
{
	struct stat status;
	char *bytes;

	if (fstat(elf->fd, &status) || offset + size > (uint64_t)status.st_size || size > INT32_MAX)
		return NULL;
	bytes = size < SMALL_BYTES || can_spare_memory(size) ? malloc(size + 1) : NULL;
	if (!bytes || pread(elf->fd, bytes, size, offset) != (ssize_t)size) {
		free(bytes);
		return NULL;
	}
	bytes[size] = '\0';
	return bytes;
}

void elf_load(struct elf *elf, int fd)
{
	Elf32_Ehdr header;

	*elf = (struct elf){ fd };
	if (pread(fd, &header, sizeof(header), 0) != sizeof(header) ||
	    header.e_ident[EI_CLASS] != ELFCLASS32)
		return;
	elf->segments = elf_read(elf, header.e_phoff, header.e_phnum * sizeof(Elf32_Phdr));
	elf->nr_segments = elf->segments ? header.e_phnum : 0;
	elf->sections = elf_read(elf, header.e_shoff, header.e_shnum * sizeof(Elf32_Shdr));
	elf->nr_sections = elf->sections ? header.e_shnum : 0;

	for (int i = 0; i < elf->nr_segments && !elf->dynamic; i++) {
		const Elf32_Phdr *segment = &elf->segments[i];

		if (segment->p_type == PT_DYNAMIC)
			elf->dynamic = elf_read(elf, segment->p_offset, segment->p_filesz);
		elf->nr_dynamic = elf->dynamic ? segment->p_filesz / sizeof(Elf32_Dyn) : 0;
	}
}

void elf_free(struct elf *elf)
{
	free(elf->segments);
	free(elf->sections);
	free(elf->dynamic);
}

uint32_t elf_address(const struct elf *elf, uint32_t offset)
{
	for (int i = 0; i < elf->nr_segments; i++) {
		const Elf32_Phdr *segment = &elf->segments[i];

		if (segment->p_type == PT_LOAD && offset - segment->p_offset < segment->p_filesz)
			return segment->p_vaddr + offset - segment->p_offset;
	}
	return offset;
}

uint32_t elf_offset(const struct elf *elf, uint32_t address)
{
	for (int i = 0; i < elf->nr_segments; i++) {
		const Elf32_Phdr *segment = &elf->segments[i];

		if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz)
			return segment->p_offset + address - segment->p_vaddr;
	}
	return address;
}

uint32_t elf_dynamic(const struct elf *elf, int tag)
{
	for (int i = 0; i < elf->nr_dynamic; i++)
		if (elf->dynamic[i].d_tag == tag)
			return elf->dynamic[i].d_un.d_val;
	return 0;
}
