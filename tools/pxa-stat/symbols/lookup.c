// SPDX-License-Identifier: GPL-2.0
/* A table of symbols, to look addresses up in. */
#include "symbols.h"

bool table_add(struct table *table, struct symbol symbol)
{
	struct symbol *symbols = try_to_grow(table->symbols, table->count, sizeof(symbol));

	if (!symbols)
		return false;
	table->symbols = symbols;
	symbols[table->count++] = symbol;
	return true;
}

static int underscores(const struct symbol *symbol)
{
	return strspn(symbol->name, "_");
}

static bool is_eabi(const struct symbol *symbol)
{
	return !strncmp(symbol->name, "__aeabi_", strlen("__aeabi_"));
}

/*
 * Of several names for one address, the one that people write comes first: write before __write,
 * memcmp before bcmp, and sin before sinf64. In a perf map, a later line replaces an earlier one.
 */
static int compare_symbols(const void *a, const void *b)
{
	const struct symbol *one = a, *other = b;

	if (one->start != other->start)
		return one->start > other->start ? 1 : -1;
	return other->generation - one->generation ?: is_eabi(other) - is_eabi(one) ?:
	       one->is_unsized - other->is_unsized ?: underscores(one) - underscores(other) ?:
	       one->is_weak - other->is_weak ?:
	       (int)strcspn(one->name, "@") - (int)strcspn(other->name, "@") ?:
	       strcmp(one->name, other->name);
}

static void merge_alias(struct symbol *kept, const struct symbol *alias)
{
	kept->has_runtime_alias |= !strncmp(alias->name, "__", strlen("__"));
	if (kept->is_unsized && !alias->is_unsized) {
		kept->end = alias->end;
		kept->is_unsized = false;
	}
}

void table_sort(struct table *table)
{
	struct symbol *kept = table->symbols;

	if (!table->count)
		return;
	qsort(table->symbols, table->count, sizeof(*kept), compare_symbols);
	for (const struct symbol *next = kept + 1; next < table->symbols + table->count; next++) {
		bool is_inside = next->start < kept->end;

		if (next->start == kept->start) {
			merge_alias(kept, next);
			continue;
		}
		/* A label within a function is not a function. */
		if (is_inside && next->is_unsized && !kept->is_unsized && !is_eabi(next))
			continue;
		if (is_inside && kept->is_unsized)
			kept->end = next->start;
		*++kept = *next;
	}
	table->count = kept + 1 - table->symbols;
}

const struct symbol *table_find(const struct table *table, uint32_t address)
{
	int low = 0, high = table->count;

	while (low < high) {
		int middle = (low + high) / 2;

		if (table->symbols[middle].start <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low && address < table->symbols[low - 1].end ? &table->symbols[low - 1] : NULL;
}

void table_free(struct table *table)
{
	free(table->symbols);
	free(table->names);
	*table = (struct table){};
}
