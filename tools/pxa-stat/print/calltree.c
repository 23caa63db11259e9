// SPDX-License-Identifier: GPL-2.0
/*
 * The stacks of all the samples as one tree, for the flame graph and the folded stacks. Every
 * weight is in seconds of the elapsed time, so that running and waiting can stand side by side.
 */
#include <math.h>
#include <search.h>

#include "print.h"

static int compare_labels(const void *a, const void *b)
{
	const struct label *one = a, *other = b;

	return one->in_kernel - other->in_kernel ?: strcmp(one->text, other->text);
}

static int compare_nodes(const void *a, const void *b)
{
	const struct node *one = a, *other = b;

	return one->parent - other->parent ?: one->label - other->label;
}

static int find_label(struct call_tree *tree, const char *text, bool in_kernel)
{
	struct label wanted = { (char *)text, in_kernel, tree->nr_labels }, *label;
	struct label **found = tfind(&wanted, &tree->by_text, compare_labels);

	if (found)
		return (*found)->number;
	wanted.text = allocated(strdup(text));
	label = duplicated(&wanted, sizeof(wanted));
	allocated(tsearch(label, &tree->by_text, compare_labels));
	tree->labels = grown(tree->labels, tree->nr_labels, sizeof(label));
	tree->labels[tree->nr_labels] = label;
	return tree->nr_labels++;
}

static int find_child(struct call_tree *tree, int parent, const char *text, bool in_kernel)
{
	struct node wanted = { parent, find_label(tree, text, in_kernel), tree->nr_nodes }, *node;
	struct node **found = tfind(&wanted, &tree->by_parent, compare_nodes);

	if (found)
		return (*found)->number;
	node = duplicated(&wanted, sizeof(wanted));
	allocated(tsearch(node, &tree->by_parent, compare_nodes));
	tree->nodes = grown(tree->nodes, tree->nr_nodes, sizeof(node));
	tree->nodes[tree->nr_nodes] = node;
	return tree->nr_nodes++;
}

/* Code that has no name is known by the address at which its function seems to begin. */
static int add_nameless(struct call_tree *tree, int parent, struct location *frame)
{
	const struct function *function = frame->function;
	uint32_t start = frame->address - (frame->offset - (function->start & ~1));
	struct buffer name;

	put_nameless(buffer_open(&name), function,
		     has_only_an_address(&(struct blame){ frame }) ? &start : NULL);
	parent = find_child(tree, parent, buffer_close(&name), false);
	free(name.text);
	return parent;
}

static int add_user_frames(struct call_tree *tree, int node, struct sample *sample)
{
	int depth = 0;

	while (user_frame(sample, depth))
		depth++;
	while (depth--) {
		struct location *frame = user_frame(sample, depth);
		const struct function *function = frame->function;

		node = function->name ? find_child(tree, node, function->name, false) :
					add_nameless(tree, node, frame);
		if (!function->is_library && source_of(frame)->inlined)
			node = find_child(tree, node, source_of(frame)->inlined, false);
	}
	return node;
}

/* The system call's name replaces the kernel's entry code, which not every call chain reaches. */
static int add_kernel_frames(struct call_tree *tree, int node, const struct sample *sample)
{
	const char *call = sample->in_syscall ? syscall_name(sample->syscall) : NULL, *last = call;

	if (call)
		node = find_child(tree, node, call, true);
	for (int depth = sample->nr_kernel_frames; depth--;) {
		const struct function *function = kernel_frame(sample, depth)->function;

		/* The chain of a software event may have its first frame twice. */
		if (!function->name || function->name == last ||
		    (call && function->work == SYSTEM_CALL))
			continue;
		last = function->name;
		node = find_child(tree, node, last, true);
	}
	if (!last && sample->in_kernel)
		node = find_child(tree, node, kernel_file.first.path, true);
	return node;
}

static int add_stack(struct call_tree *tree, struct sample *sample)
{
	int node = find_child(tree, NO_NODE, sample->program->name, false);

	if (sample->is_runnable)
		return node;
	return add_kernel_frames(tree, add_user_frames(tree, node, sample), sample);
}

static void add_leaf(struct call_tree *tree, struct leaf leaf)
{
	tree->nodes[leaf.node]->seconds += leaf.seconds;
	tree->leaves = grown(tree->leaves, tree->nr_leaves, sizeof(leaf));
	tree->leaves[tree->nr_leaves++] = leaf;
}

/* Adds a leaf whose last frame is the cause's name in brackets, such as "[waiting]". */
static void add_marked_leaf(struct call_tree *tree, struct leaf leaf)
{
	char *mark = formatted("[%s]", leaf.cause);

	if (leaf.seconds > 0) {
		leaf.node = find_child(tree, leaf.node, mark, false);
		add_leaf(tree, leaf);
	}
	free(mark);
}

static bool is_blamed_for(const struct finding *finding, struct sample *sample)
{
	struct blame blame;

	for (int i = 0; i < finding->where.count && blame_function(sample, &blame); i++)
		if (is_same_function(&blame, &finding->where.of[i].site.blame))
			return true;
	return false;
}

/* A sample cannot show a stall, so all a function's samples get the largest stall blamed on it. */
static const char *cause_of(const struct diagnosis *diagnosis, struct sample *sample)
{
	for (const struct cause *cause = causes; cause < causes + NR_CAUSES; cause++)
		if (cause->works & BIT_ULL(sample_work(sample)))
			return cause->name;
	for (int i = 0; i < diagnosis->nr_findings; i++)
		if (!diagnosis->findings[i].cause->works &&
		    is_blamed_for(&diagnosis->findings[i], sample))
			return diagnosis->findings[i].cause->name;
	return "running";
}

static void add_running(struct call_tree *tree, const struct report *report, double seconds)
{
	const struct reservoir *on_cpu = &report->profile->on_cpu;
	double cycles = 0;

	for (int i = 0; i < on_cpu->count; i++)
		if (sample_work(on_cpu->samples[i]) != MEASURING)
			cycles += on_cpu->samples[i]->weight;
	if (!cycles)
		add_marked_leaf(tree, (struct leaf){ NO_NODE, seconds, "running" });
	for (int i = 0; i < on_cpu->count; i++) {
		struct sample *sample = on_cpu->samples[i];

		if (sample_work(sample) != MEASURING)
			add_leaf(tree, (struct leaf){
				add_stack(tree, sample), seconds * sample->weight / cycles,
				cause_of(&report->diagnosis, sample), sample,
			});
	}
}

struct call_tree call_tree_of(const struct report *report)
{
	const struct waiting *waiting = &report->diagnosis.waiting;
	const struct reservoir *off_cpu = &report->profile->off_cpu;
	double one_percent = report->figures.seconds / 100;
	struct call_tree tree = {};

	add_running(&tree, report, (100 - fmax(waiting->share, 0)) * one_percent);
	for (int i = 0; i < off_cpu->count; i++) {
		struct sample *gap = off_cpu->samples[i];
		double scale = gap->is_runnable ? waiting->runnable_scale : waiting->blocked_scale;

		if (gap->weight * scale > 0)
			add_marked_leaf(&tree, (struct leaf){
				add_stack(&tree, gap), gap->weight * scale * one_percent,
				gap->is_runnable ? WAITING_FOR_CPU : WAITING_BLOCKED, gap, true,
			});
	}
	add_marked_leaf(&tree, (struct leaf){
		NO_NODE, waiting->untraced * one_percent,
		report->scope->system_wide ? "idle" : WAITING_UNTRACED,
	});
	return tree;
}

static void free_label(void *label)
{
	free(((struct label *)label)->text);
	free(label);
}

void call_tree_free(struct call_tree *tree)
{
	tdestroy(tree->by_text, free_label);
	tdestroy(tree->by_parent, free);
	free(tree->labels);
	free(tree->nodes);
	free(tree->leaves);
}
