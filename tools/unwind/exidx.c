// SPDX-License-Identifier: GPL-2.0
/*
 * Unwinds by .ARM.exidx, the table for exceptions, which survives stripping. C++, Rust and parts
 * of the C library have it. The format is in Arm's "Exception Handling ABI", EHABI.
 */
#include <elf.h>
#include <string.h>

#include "arm-unwind.h"

#define ENTRY_SIZE	8
#define CANT_UNWIND	1
#define FINISH		0xb0

/* The unwinding instructions of one function. They are bytes, from each word's top down. */
struct opcodes {
	const struct unwind_frame *frame;
	uint32_t address;	/* of the word that holds the next one */
	int shift, left;
};

/* Follows the 31-bit relative pointer at @address. */
static uint32_t prel31(const struct unwind_frame *frame, uint32_t address)
{
	return address + ((int32_t)(unwind_code(frame, address) << 1) >> 1);
}

/* Returns the number of entries. The headers are readable only if they share the code's segment. */
static uint32_t find_table(const struct unwind_frame *frame, uint32_t start, uint32_t *table)
{
	uint32_t magic = unwind_code(frame, start), header;
	uint16_t count;

	if (memcmp(&magic, ELFMAG, SELFMAG))
		return 0;
	header = start + unwind_code(frame, start + offsetof(Elf32_Ehdr, e_phoff));
	count = unwind_code(frame, start + offsetof(Elf32_Ehdr, e_phnum));
	for (; count--; header += sizeof(Elf32_Phdr)) {
		if (unwind_code(frame, header) != PT_ARM_EXIDX)
			continue;
		*table = start + unwind_code(frame, header + offsetof(Elf32_Phdr, p_offset));
		return unwind_code(frame, header + offsetof(Elf32_Phdr, p_filesz)) / ENTRY_SIZE;
	}
	return 0;
}

static bool find_opcodes(struct opcodes *opcodes, const struct unwind_frame *frame, uint32_t start)
{
	uint32_t table = 0, low = 0, high = find_table(frame, start, &table), address, word;

	while (low < high) {
		uint32_t middle = (low + high) / 2;

		if (prel31(frame, table + middle * ENTRY_SIZE) <= frame->ip)
			low = middle + 1;
		else
			high = middle;
	}
	address = table + low * ENTRY_SIZE - 4;
	word = low ? unwind_code(frame, address) : 0;
	if (word <= CANT_UNWIND)
		return false;
	if (!(word >> 31)) {
		address = prel31(frame, address);
		word = unwind_code(frame, address);
	}

	if (word >> 24 == 0x80)
		*opcodes = (struct opcodes){ frame, address, 16, 3 };
	else if (word >> 31)
		*opcodes = (struct opcodes){ frame, address, 8, 2 + 4 * (word >> 16 & 0xff) };
	else	/* The word points to a personality routine, and the next has the length. */
		*opcodes = (struct opcodes){ frame, address + 4, 16,
					     3 + 4 * (unwind_code(frame, address + 4) >> 24) };
	return word;
}

static uint8_t next_opcode(struct opcodes *opcodes)
{
	uint8_t opcode;

	if (opcodes->left-- <= 0)
		return FINISH;
	opcode = unwind_code(opcodes->frame, opcodes->address) >> opcodes->shift;
	opcodes->address += opcodes->shift ? 0 : 4;
	opcodes->shift = (opcodes->shift + 24) % 32;
	return opcode;
}

static uint32_t next_uleb128(struct opcodes *opcodes)
{
	uint32_t value = 0, byte = 0x80;

	for (int shift = 0; byte & 0x80 && shift < 32; shift += 7) {
		byte = next_opcode(opcodes);
		value |= (byte & 0x7f) << shift;
	}
	return value;
}

/* An empty mask means that the frame cannot be unwound. */
static bool pop(struct unwind_frame *frame, uint32_t mask)
{
	uint32_t address = frame->regs[SP];

	frame->regs[SP] += 4 * __builtin_popcount(mask);
	for (int reg = 0; reg < NR_REGISTERS; reg++) {
		if (mask >> reg & 1) {
			frame->regs[reg] = unwind_load(frame, address);
			address += 4;
		}
	}
	return mask;
}

/* The instructions that are refused restore coprocessors' registers. */
static bool execute(struct unwind_frame *frame, uint8_t opcode, struct opcodes *opcodes)
{
	uint32_t *regs = frame->regs;

	if (opcode >> 4 == 0x8)
		return pop(frame, (opcode & 0xf) << 12 | next_opcode(opcodes) << 4);
	if (opcode >> 4 == 0xa)
		return pop(frame, ((2 << (opcode & 7)) - 1) << 4 | (opcode & 8 ? 1 << LR : 0));
	if (opcode == 0xb1)
		return pop(frame, next_opcode(opcodes) & 0xf);

	if (opcode < 0x40)
		regs[SP] += 4 * opcode + 4;
	else if (opcode < 0x80)
		regs[SP] -= 4 * (opcode & 0x3f) + 4;
	else if (opcode >> 4 == 0x9)
		regs[SP] = regs[opcode & 0xf];
	else if (opcode == 0xb2)
		regs[SP] += 0x204 + 4 * next_uleb128(opcodes);
	else
		return false;
	return true;
}

bool unwind_by_exidx(struct unwind_frame *frame, const struct unwind_file *file)
{
	struct unwind_frame caller = *frame;
	struct opcodes opcodes;
	uint8_t opcode;

	if (!find_opcodes(&opcodes, frame, file->start))
		return false;
	caller.regs[PC] = 0;
	while ((opcode = next_opcode(&opcodes)) != FINISH)
		if (!execute(&caller, opcode, &opcodes))
			return false;
	caller.regs[PC] = caller.regs[PC] ?: caller.regs[LR];
	if (!unwind_is_return_address(frame, caller.regs[PC]))
		return false;
	*frame = caller;
	return true;
}
