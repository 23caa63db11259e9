// SPDX-License-Identifier: GPL-2.0
/* What the instructions round a place show. It needs no symbols, so stripping does not hide it. */
#include <unistd.h>

#include "locate.h"

/* The helpers are written in assembler, so this many words of one occur in no other code. */
#define WINDOW		5
#define BEFORE		(WINDOW - 1)
#define CACHE_SIZE	4096

/* A branch to another routine differs from one program to the next. */
static bool is_same(uint32_t a, uint32_t b)
{
	return a == b || (a >> 24 == b >> 24 && (a >> 25 & 7) == 5);
}

static bool windows_match(const uint32_t *a, const uint32_t *b)
{
	for (int i = 0; i < WINDOW; i++)
		if (!is_same(a[i], b[i]))
			return false;
	return true;
}

/* The window that begins with @word, or near the end of a routine, the one that ends with it. */
static const uint32_t *find_in(const struct helper_code *copy, const uint32_t *word)
{
	for (const uint32_t *ours = copy->start; ours < copy->end; ours++) {
		if (!is_same(*word, *ours))
			continue;
		if ((copy->end - ours >= WINDOW && windows_match(word, ours)) ||
		    (ours - copy->start >= BEFORE && windows_match(word - BEFORE, ours - BEFORE)))
			return ours;
	}
	return NULL;
}

static bool is_arm_call(uint32_t word)
{
	return (word >> 24 & 0xf) == 0xb || word >> 25 == 0x7d || (word & 0xffffff0) == 0x12fff30;
}

/* The second half of BL or BLX, or BLX to a register. */
static bool is_thumb_call(uint16_t half)
{
	return (half & 0xe800) == 0xe800 || (half & 0xff87) == 0x4780;
}

/* A return address in Thumb code is odd. The sampled address does not show which code it is. */
static struct code examine(struct place place)
{
	uint32_t words[BEFORE + WINDOW] = {}, *word = &words[BEFORE];
	off_t start = (off_t)(place.offset & ~3U) - BEFORE * sizeof(*word);
	struct code code = {};
	uint16_t half;

	if (pread(place.file->fd, words, sizeof(words), start) <= (ssize_t)(BEFORE * sizeof(*word)))
		return code;
	half = place.offset & 2 ? word[0] : word[-1] >> 16;
	code.is_known = true;
	code.follows_svc = half == 0xdf00 || (!(place.offset & 3) && word[-1] == 0xef000000);
	code.follows_call = place.offset & 1 ? is_thumb_call(half) :
					       !(place.offset & 3) && is_arm_call(word[-1]);
	for (int i = 0; i < NR_HELPER_CODES && !code.helper && !(place.offset & 3); i++) {
		code.helper = find_in(&helper_codes[i], word);
		if (code.helper)
			code.work = helper_codes[i].work;
	}
	return code;
}

struct code code_at(struct place place)
{
	static struct entry {
		struct place place;
		struct code code;
	} cache[CACHE_SIZE];
	struct entry *entry = &cache[place.offset / 4 % CACHE_SIZE];

	if (!place.file)
		return (struct code){};
	if (compare_places(&entry->place, &place))
		*entry = (struct entry){ place, examine(place) };
	return entry->code;
}
