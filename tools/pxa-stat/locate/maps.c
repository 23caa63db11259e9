// SPDX-License-Identifier: GPL-2.0
/*
 * An address space, as a persistent treap: a search tree that random priorities keep balanced, and
 * whose nodes are copied before they are changed if anyone else refers to them. So a fork or a
 * sample takes a snapshot in constant time, and a new mapping takes logarithmic time.
 */
#include "locate.h"

#define VECTORS_PAGE	0xffff0000

struct maps {
	struct mapping mapping;
	struct maps *below, *above;
	long priority;
	int refs;
};

struct maps *maps_get(struct maps *maps)
{
	if (maps)
		maps->refs++;
	return maps;
}

void maps_put(struct maps *maps)
{
	if (!maps || --maps->refs)
		return;
	maps_put(maps->below);
	maps_put(maps->above);
	file_put(maps->mapping.file);
	free(maps);
}

static struct maps *new_node(struct mapping mapping)
{
	struct maps *node = allocated(malloc(sizeof(*node)));

	*node = (struct maps){ mapping, .priority = random(), .refs = 1 };
	return node;
}

/* Exchanges a reference to @node for a node that only the caller refers to. */
static struct maps *unshare_node(struct maps *node)
{
	struct maps *copy;

	if (node->refs == 1)
		return node;
	node->refs--;
	copy = allocated(malloc(sizeof(*copy)));
	*copy = *node;
	copy->refs = 1;
	maps_get(copy->below);
	maps_get(copy->above);
	file_get(copy->mapping.file);
	return copy;
}

static struct maps *join(struct maps *below, struct maps *above)
{
	if (!below || !above)
		return below ?: above;
	if (below->priority > above->priority) {
		below = unshare_node(below);
		below->above = join(below->above, above);
		return below;
	}
	above = unshare_node(above);
	above->below = join(below, above->below);
	return above;
}

/* A mapping that spans @address is cut in two. */
static void split(struct maps *node, uint32_t address, struct maps **below, struct maps **above)
{
	struct mapping rest;

	if (!node) {
		*below = NULL;
		*above = NULL;
		return;
	}
	node = unshare_node(node);
	rest = node->mapping;
	if (rest.start >= address) {
		*above = node;
		split(node->below, address, below, &node->below);
		return;
	}
	*below = node;
	split(node->above, address, &node->above, above);
	if (rest.end > address) {
		node->mapping.end = address;
		rest.offset += address - rest.start;
		rest.start = address;
		file_get(rest.file);
		*above = join(new_node(rest), *above);
	}
}

struct maps *maps_with(struct maps *maps, struct mapping mapping)
{
	struct maps *below, *covered, *above;

	split(maps, mapping.start, &below, &above);
	split(above, mapping.end, &covered, &above);
	maps_put(covered);
	return join(join(below, new_node(mapping)), above);
}

const struct mapping *maps_find(const struct maps *maps, uint32_t address)
{
	while (maps && (address < maps->mapping.start || address >= maps->mapping.end))
		maps = address < maps->mapping.start ? maps->below : maps->above;
	return maps ? &maps->mapping : NULL;
}

uint32_t maps_word(const struct maps *maps, uint32_t address)
{
	const struct mapping *mapping = maps_find(maps, address);

	return mapping ? file_word(mapping->file, mapping->offset + address - mapping->start) : 0;
}

struct location *maps_location(const struct maps *maps, uint32_t address)
{
	const struct mapping *mapping = maps_find(maps, address);

	/* Every process has this page, and the kernel writes no record of it. */
	if (address >> 12 == VECTORS_PAGE >> 12)
		return location_at(&vectors_file, address);
	if (!mapping)
		return NULL;
	return location_at(mapping->file, mapping->offset + address - mapping->start);
}

bool maps_have_file(const struct maps *maps, const struct file *file)
{
	return maps && (maps->mapping.file == file || maps_have_file(maps->below, file) ||
			maps_have_file(maps->above, file));
}
