// SPDX-License-Identifier: GPL-2.0
/*
 * Maps at random into address spaces that are snapshots of each other, and compares each with a
 * plain table of its pages. Prints the number of steps.
 */
#include "locate/locate.h"

#define NR_SPACES	6
#define NR_FILES	5
#define NR_PAGES	64
#define NR_STEPS	20000

static struct space {
	struct maps *maps;
	struct mapping page[NR_PAGES];
} spaces[NR_SPACES];

static struct file files[NR_FILES];

static void map_at_random(struct space *space)
{
	uint32_t start = random() % NR_PAGES, offset = random() % 1000;
	uint32_t end = start + 1 + random() % (NR_PAGES - start) / (1 + random() % 8);
	struct file *file = &files[random() % NR_FILES];

	file_get(file);
	space->maps = maps_with(space->maps, (struct mapping){ start, end, offset, file });
	for (uint32_t page = start; page < end; page++)
		space->page[page] = (struct mapping){ .offset = offset + page - start, file };
}

static void check(const struct space *space)
{
	bool has_first_file = false;

	for (uint32_t page = 0; page < NR_PAGES; page++) {
		const struct mapping *found = maps_find(space->maps, page);
		const struct mapping *truth = &space->page[page];

		if ((found ? found->file : NULL) != truth->file ||
		    (found && found->offset + page - found->start != truth->offset))
			errx(1, "page %u is wrong", page);
		has_first_file |= truth->file == files;
	}
	if (maps_have_file(space->maps, files) != has_first_file)
		errx(1, "a file is wrongly there, or not there");
}

int main(void)
{
	for (int step = 0; step < NR_STEPS; step++) {
		struct space *space = &spaces[random() % NR_SPACES];
		struct maps *old = space->maps;

		if (random() % 4) {
			map_at_random(space);
		} else {
			*space = spaces[random() % NR_SPACES];
			maps_get(space->maps);
			maps_put(old);
		}
		check(&spaces[random() % NR_SPACES]);
	}
	for (int i = 0; i < NR_SPACES; i++)
		maps_put(spaces[i].maps);
	for (int i = 0; i < NR_FILES; i++)
		if (files[i].refs)
			errx(1, "a file has %d references left", files[i].refs);
	return printf("%d\n", NR_STEPS) < 0;
}
