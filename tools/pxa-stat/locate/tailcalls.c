// SPDX-License-Identifier: GPL-2.0
/*
 * A function that ends by jumping to another, as in "return a / b", is no longer on the stack. But
 * its caller's BL instruction still names it, so its frame can be put back.
 */
#include "locate.h"

#define BRANCH		0xa
#define BRANCH_LINK	0xb
#define LONGEST_SEARCH	4096

/* Returns 0 if the Arm instruction at @address is not a branch of that @kind. */
static uint32_t branch_target(struct maps *maps, uint32_t address, int kind)
{
	uint32_t insn = maps_word(maps, address);

	if ((insn >> 24 & 0xf) != kind || insn >> 28 == 0xf)
		return 0;
	return address + 8 + ((int32_t)(insn << 8) >> 6);
}

/* Whether it is @callee or its PLT stub, or a part that the compiler has split off it. */
static bool stands_for(const struct function *function, const struct function *callee)
{
	size_t length = function->name ? strcspn(function->name, "@") : 0;

	return length && callee->name && !strncmp(function->name, callee->name, length) &&
	       !callee->name[length];
}

/*
 * Returns the address of the jump to @callee; else of the function's only tail call; else @start.
 */
static uint32_t find_jump(struct maps *maps, uint32_t start, uint32_t size,
			  const struct function *callee)
{
	uint32_t jump = start;
	int nr_jumps = 0;

	for (uint32_t at = start; at - start < size && at - start < LONGEST_SEARCH; at += 4) {
		uint32_t target = branch_target(maps, at, BRANCH);
		const struct location *reached;

		reached = target && target - start >= size ? maps_location(maps, target) : NULL;
		if (!reached)
			continue;
		if (stands_for(reached->function, callee))
			return at;
		jump = at;
		nr_jumps++;
	}
	return nr_jumps == 1 ? jump : start;
}

struct location *tail_caller(struct maps *maps, uint32_t call, const struct function *callee)
{
	uint32_t target = branch_target(maps, call, BRANCH_LINK);
	const struct location *called = target ? maps_location(maps, target) : NULL;

	if (!called || !called->function->name || called->function->is_runtime ||
	    stands_for(called->function, callee))
		return NULL;
	return maps_location(maps, find_jump(maps, target, called->function->end - called->address,
					     callee));
}
