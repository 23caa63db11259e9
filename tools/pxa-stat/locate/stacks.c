// SPDX-License-Identifier: GPL-2.0
/* The frames of a sample, and the kind of work that they show. */
#include "locate.h"

#define MOST_FRAMES	256
#define ARM_SVC		0xef000000
#define THUMB_SVC	0xdf00

static uint32_t read_code(void *maps, uint32_t address)
{
	return maps_word(maps, address);
}

/* Returns the size of the SVC instruction that ends at @pc, or 0. */
static int svc_before(struct maps *maps, uint32_t pc)
{
	uint32_t word = maps_word(maps, (pc - 2) & ~3);

	if (pc % 4 == 0 && word == ARM_SVC)
		return 4;
	return (uint16_t)(pc % 4 ? word : word >> 16) == THUMB_SVC ? 2 : 0;
}

void sample_set_stack(struct sample *sample, const void *stack, uint32_t size)
{
	uint32_t *words = allocated(malloc(UNWIND_SPARE_WORDS * sizeof(*words) + size));
	struct unwind_frame *unwinder = &sample->unwinder;

	memset(words, 0, UNWIND_SPARE_WORDS * sizeof(*words));
	memcpy(words + UNWIND_SPARE_WORDS, stack, size);
	unwinder->read_code = read_code;
	unwinder->context = sample->maps;
	unwind_begin(unwinder, words, size / sizeof(*words));

	sample->lacks_stack = !size;
	sample->pc = unwinder->ip;
	sample->sp = unwinder->regs[SP];
	sample->in_syscall = svc_before(sample->maps, sample->pc);
	sample->syscall = unwinder->regs[SYSCALL_REGISTER];
	sample->is_large_transfer = is_large_transfer(sample->syscall, unwinder->regs[2]);
	/* A system call ends with interrupts off, so a sample due then arrives in user mode. */
	sample->in_kernel |= sample->in_syscall;
}

void sample_take_stack(struct sample *sample, const struct sample *lender)
{
	const struct unwind_frame *unwinder = &lender->unwinder;

	free(sample->unwinder.stack);
	sample_set_stack(sample, unwinder->stack + UNWIND_SPARE_WORDS,
			 (unwinder->stack_words - UNWIND_SPARE_WORDS) * sizeof(uint32_t));
}

static bool is_load_or_store(uint32_t insn)
{
	return (insn >> 26 & 3) == 1 || (insn >> 25 & 7) == 4 ||
	       ((insn & 0x0e000090) == 0x90 && insn & 0x60);
}

/*
 * Normally the pc is at the instruction that entered the kernel. It is past that instruction during
 * a system call, and in the second half of an alignment fixup.
 */
static struct location *first_frame(struct sample *sample)
{
	uint32_t pc = sample->pc;

	if (sample->in_syscall)
		pc -= svc_before(sample->maps, pc);
	else if (sample->work == ALIGNMENT && !is_load_or_store(maps_word(sample->maps, pc & ~3)))
		pc -= pc % 4 ?: 4;
	return maps_location(sample->maps, pc) ?: location_at(&unknown_file, 0);
}

static bool add_frame(struct sample *sample, struct location *frame)
{
	if (!frame)
		return false;
	sample->frames = grown(sample->frames, sample->nr_frames, sizeof(*sample->frames));
	sample->frames[sample->nr_frames++] = (struct frame){
		frame->function->file, frame->offset,
	};
	return true;
}

static struct location *stored_frame(const struct sample *sample, int depth)
{
	return location_at(sample->frames[depth].file, sample->frames[depth].offset);
}

static bool add_caller(struct sample *sample)
{
	const struct function *callee = stored_frame(sample, sample->nr_frames - 1)->function;
	struct unwind_frame *unwinder = &sample->unwinder;
	const struct mapping *mapping = maps_find(sample->maps, unwinder->ip);
	struct unwind_file file = {};

	if (mapping) {
		const struct image *image = image_of(mapping->file);

		file.start = mapping->start - mapping->offset;
		file.cfi = image->debuginfo.cfi;
		file.cfi_address = elf_address(&image->elf, unwinder->ip - file.start);
	}
	if (sample->nr_frames >= MOST_FRAMES || !unwind_step(unwinder, &file))
		return false;
	if (unwinder->is_call && unwinder->regs[PC] % 4 == 0)
		add_frame(sample, tail_caller(sample->maps, unwinder->ip, callee));
	return add_frame(sample, maps_location(sample->maps, unwinder->ip));
}

struct location *user_frame(struct sample *sample, int depth)
{
	if (!sample->nr_frames && sample->unwinder.stack)
		add_frame(sample, first_frame(sample));
	while (depth >= sample->nr_frames && sample->unwinder.stack) {
		if (!add_caller(sample)) {
			free(sample->unwinder.stack);
			sample->unwinder.stack = NULL;
		}
	}
	return depth < sample->nr_frames ? stored_frame(sample, depth) : NULL;
}

/*
 * Looks up the byte before a return address, which itself may lie just past the end of the caller.
 */
struct location *kernel_frame(const struct sample *sample, int depth)
{
	if (depth >= sample->nr_kernel_frames)
		return NULL;
	return location_at(&kernel_file, sample->kernel_chain[depth] - !!depth);
}

struct location *innermost_frame(struct sample *sample)
{
	if (sample->in_kernel)
		return kernel_frame(sample, 0) ?: location_at(&kernel_file, 0);
	return user_frame(sample, 0) ?: location_at(&unknown_file, 0);
}

/* The innermost frame with a known role decides, unless an outer frame shows an interrupt. */
static enum work work_in_kernel(struct sample *sample)
{
	const struct location *frame = kernel_frame(sample, 0);
	enum work work = OWN_WORK;

	if (frame && !frame->function->name)
		return UNNAMED_KERNEL;
	for (int depth = 0; (frame = kernel_frame(sample, depth)); depth++)
		if (work == OWN_WORK || frame->function->work == INTERRUPT)
			work = frame->function->work;
	sample->has_cut_chain = work == OWN_WORK && sample->nr_kernel_frames;
	if (work == OWN_WORK)
		work = sample->in_syscall ? SYSTEM_CALL : UNNAMED_KERNEL;
	if (work == SYSTEM_CALL && sample->in_syscall && sample->is_large_transfer)
		return LARGE_TRANSFER;
	return work;
}

/* The outermost of nested helpers decides, so that its callees count for it, named or not. */
static enum work work_in_user_mode(struct sample *sample)
{
	const struct function *function = innermost_frame(sample)->function;
	const struct location *frame;

	if (function->name && !function->is_runtime)
		return function->work;
	for (int depth = 1; (frame = user_frame(sample, depth)) && is_helper(frame->function);
	     depth++) {
		function = frame->function;
		sample->outermost_helper = depth;
	}
	return function->work;
}

enum work sample_work(struct sample *sample)
{
	if (!sample->is_classified)
		sample->work = sample->in_kernel ? work_in_kernel(sample) :
						   work_in_user_mode(sample);
	sample->is_classified = true;
	return sample->work;
}

void sample_finish_with(struct sample *sample, const struct file *file)
{
	struct location *frame;

	sample_work(sample);
	for (int depth = 0; (frame = user_frame(sample, depth)); depth++)
		if (frame->function->file == file)
			source_of(frame);
}

struct sample *sample_copy(const struct sample *sample)
{
	struct sample *copy = duplicated(sample, sizeof(*sample));

	maps_get(copy->maps);
	copy->kernel_chain = duplicated(sample->kernel_chain,
					sample->nr_kernel_frames * sizeof(uint32_t));
	copy->unwinder.stack = duplicated(sample->unwinder.stack,
					  sample->unwinder.stack_words * sizeof(uint32_t));
	return copy;
}

void sample_free(struct sample *sample)
{
	if (!sample)
		return;
	maps_put(sample->maps);
	free(sample->kernel_chain);
	free(sample->unwinder.stack);
	free(sample->frames);
	free(sample);
}
