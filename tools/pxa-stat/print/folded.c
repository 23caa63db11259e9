// SPDX-License-Identifier: GPL-2.0
/* --folded: a line for each stack, with semicolons between the frames, and its microseconds. */
#include <math.h>

#include "print.h"

/*
 * Replaces the characters that flamegraph.pl would misread: a semicolon separates frames, and a
 * space before a trailing number starts a second weight.
 */
static void put_frame(FILE *stream, const struct label *label)
{
	char *name = allocated(strdup(label->text)), *space = strrchr(name, ' ');

	for (char *at = name; (at = strchr(at, ';'));)
		*at = ':';
	if (space && !space[1 + strspn(space + 1, "0123456789.")])
		*space = '_';
	put_printable(stream, *name ? name : "?");
	fputs(label->in_kernel ? "_[k]" : "", stream);
	free(name);
}

static void put_stack(FILE *stream, const struct call_tree *tree, const struct node *node)
{
	if (node->parent != NO_NODE) {
		put_stack(stream, tree, tree->nodes[node->parent]);
		fputc(';', stream);
	}
	put_frame(stream, tree->labels[node->label]);
}

void print_folded(const struct report *report)
{
	for (int i = 0; i < report->tree.nr_nodes; i++) {
		double microseconds = round(report->tree.nodes[i]->seconds * 1e6);

		if (!microseconds)
			continue;
		put_stack(report->stream, &report->tree, report->tree.nodes[i]);
		fprintf(report->stream, " %.0f\n", microseconds);
	}
}
