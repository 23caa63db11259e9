// SPDX-License-Identifier: GPL-2.0
/* The callers of a sample: by the tables in .debug_frame, or where there is none, by the code. */
#include <dwarf.h>
#include <errno.h>
#include <string.h>

#include "util/addr_location.h"
#include "util/callchain.h"
#include "util/env.h"
#include "util/machine.h"
#include "util/map.h"
#include "util/perf_regs.h"
#include "util/sample.h"
#include "util/thread.h"
#include "util/unwind.h"
#include "unwind-arm.h"

/* Below the sampled stack, for what a function has yet to push. */
#define SPARE_WORDS	64

/* The kernel's helpers that leave the stack alone. They are in no file. */
static bool in_kernel_helper(u32 ip)
{
	return ip >= 0xffff0fa0 && ip < 0xffff1000;
}

/*
 * What the caller has in a register. Compilers for Arm say only that it is saved at an offset
 * from the caller's stack pointer, or is in another register, or is unchanged or lost.
 */
static u32 restored(const struct frame *frame, Dwarf_Frame *rules, int reg, u32 caller_sp)
{
	Dwarf_Op room[3], *ops;
	size_t nr_ops;

	if (dwarf_frame_register(rules, reg, room, &ops, &nr_ops))
		return 0;
	if (!nr_ops)
		return ops ? 0 : frame->regs[reg];
	if (ops[0].atom == DW_OP_regx && ops[0].number < NR_REGISTERS)
		return frame->regs[ops[0].number];
	if (nr_ops == 2 && ops[0].atom == DW_OP_call_frame_cfa && ops[1].atom == DW_OP_plus_uconst)
		return frame__load(frame, caller_sp + ops[1].number);
	return 0;
}

static bool return_by_table(struct frame *frame, Dwarf_Frame *rules)
{
	struct frame callee = *frame;
	Dwarf_Op *ops;
	size_t nr_ops;
	u32 caller_sp;

	if (dwarf_frame_cfa(rules, &ops, &nr_ops) || nr_ops != 1 || ops->atom != DW_OP_bregx ||
	    ops->number >= NR_REGISTERS)
		return false;
	caller_sp = callee.regs[ops->number] + ops->number2;
	for (int reg = 0; reg < SP; reg++)
		frame->regs[reg] = restored(&callee, rules, reg, caller_sp);
	frame->regs[SP] = caller_sp;
	frame->regs[PC] = restored(&callee, rules, LR, caller_sp);
	return true;
}

static bool return_from(struct frame *frame, struct map *map, u32 ip)
{
	Dwarf_Frame *rules;
	bool returned;

	if (in_kernel_helper(ip)) {
		frame->regs[PC] = frame->regs[LR];
		return true;
	}
	if (dwarf_cfi_addrframe(dwarf_getcfi(dso__dwarf(map__dso(map))),
				map__rip_2objdump(map, map__map_ip(map, ip)), &rules))
		return frame__return_by_code(frame);
	returned = return_by_table(frame, rules);
	free(rules);
	return returned;
}

/* Fills @entries, innermost first, and returns their number. */
static int unwind(struct frame *frame, struct unwind_entry *entries, int room)
{
	u32 ip = frame->regs[PC];
	int depth = 0;

	while (depth < room) {
		struct addr_location al;
		bool returned = false;

		addr_location__init(&al);
		thread__find_symbol(frame->thread, PERF_RECORD_MISC_USER, ip, &al);
		if (al.map || in_kernel_helper(ip)) {
			entries[depth++] = (struct unwind_entry) {
				.ms = { maps__get(al.maps), map__get(al.map), al.sym },
				.ip = ip,
			};
			returned = return_from(frame, al.map, ip);
		}
		addr_location__exit(&al);
		if (!returned)
			break;

		/* The call took the caller's own lr, and may be the last thing in its function. */
		frame->regs[LR] = 0;
		ip = (frame->regs[PC] & ~1) - 1;
	}
	return depth;
}

int unwind__get_entries(unwind_entry_cb_t cb, void *arg, struct thread *thread,
			struct perf_sample *sample, int max_stack, bool best_effort __maybe_unused)
{
	struct frame frame = { .thread = thread };
	size_t words = sample->user_stack.size / sizeof(u32);
	struct unwind_entry *entries;
	int depth = 0, err = 0;

	if (strcmp(perf_env__arch(maps__machine(thread__maps(thread))->env), "arm"))
		return 0;
	for (int reg = 0; reg < NR_REGISTERS; reg++) {
		u64 value;

		if (!sample->user_regs || perf_reg_value(&value, sample->user_regs, reg))
			return -EINVAL;
		frame.regs[reg] = value;
	}
	frame.stack_start = frame.regs[SP] - SPARE_WORDS * sizeof(u32);
	frame.stack_words = SPARE_WORDS + words;
	frame.stack = calloc(frame.stack_words, sizeof(u32));
	entries = calloc(max_stack, sizeof(*entries));
	if (frame.stack && entries) {
		memcpy(frame.stack + SPARE_WORDS, sample->user_stack.data, words * sizeof(u32));
		depth = unwind(&frame, entries, max_stack);
	}

	for (int i = 0; i < depth; i++) {
		int next = callchain_param.order == ORDER_CALLER ? depth - 1 - i : i;

		err = err ?: cb(&entries[next], arg);
		map_symbol__exit(&entries[next].ms);
	}
	free(entries);
	free(frame.stack);
	return 0;
}
