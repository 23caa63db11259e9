// SPDX-License-Identifier: GPL-2.0
/* Gives the unwinder perf's view of a thread's memory, and gives perf the callers. */
#include <errno.h>
#include <string.h>

#include "util/addr_location.h"
#include "util/callchain.h"
#include "util/dso.h"
#include "util/env.h"
#include "util/machine.h"
#include "util/map.h"
#include "util/maps.h"
#include "util/perf_regs.h"
#include "util/sample.h"
#include "util/thread.h"
#include "util/unwind.h"
#include "unwind-arm.h"

static u32 read_code(void *thread, u32 address)
{
	struct maps *maps = thread__maps(thread);
	struct map *map = maps__find(maps, address);
	u32 word = 0;

	if (map)
		dso__data_read_addr(map__dso(map), map, maps__machine(maps), address, (u8 *)&word,
				    sizeof(word));
	map__put(map);
	return word;
}

static bool step(struct unwind_frame *frame, struct map *map)
{
	struct unwind_file file = {};

	if (map) {
		file.start = map__start(map) - map__pgoff(map);
		file.cfi = dwarf_getcfi(dso__dwarf(map__dso(map)));
		file.cfi_address = map__rip_2objdump(map, map__map_ip(map, frame->ip));
	}
	return unwind_step(frame, &file);
}

/* Fills @entries, innermost first, and returns their number. */
static int unwind(struct unwind_frame *frame, struct unwind_entry *entries, int room)
{
	bool goes_on = true;
	int depth = 0;

	while (goes_on && depth < room) {
		struct addr_location al;

		addr_location__init(&al);
		thread__find_symbol(frame->context, PERF_RECORD_MISC_USER, frame->ip, &al);
		goes_on = al.map || unwind_in_user_helper(frame->ip);
		if (goes_on) {
			entries[depth++] = (struct unwind_entry) {
				.ms = { maps__get(al.maps), map__get(al.map), al.sym },
				.ip = frame->ip,
			};
			goes_on = step(frame, al.map);
		}
		addr_location__exit(&al);
	}
	return depth;
}

int unwind__get_entries(unwind_entry_cb_t cb, void *arg, struct thread *thread,
			struct perf_sample *sample, int max_stack, bool best_effort __maybe_unused)
{
	struct unwind_frame frame = { .read_code = read_code, .context = thread };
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
	unwind_begin(&frame, calloc(UNWIND_SPARE_WORDS + words, sizeof(u32)), words);
	entries = calloc(max_stack, sizeof(*entries));
	if (frame.stack && entries) {
		memcpy(frame.stack + UNWIND_SPARE_WORDS, sample->user_stack.data,
		       words * sizeof(u32));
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
