// SPDX-License-Identifier: GPL-2.0
/* Part of util/srcline.c: source lines and inlined calls with no addr2line on the board. */
#include "util/dwarf-aux.h"
#include "unwind-arm.h"

/* Appends the calls that are inlined into @function at @addr, innermost first, and then itself. */
static void append_frames(struct inline_node *node, struct dso *dso, struct symbol *sym,
			  Dwarf_Die *function, const char *file, int line)
{
	Dwarf_Die inner;

	if (die_find_top_inlinefunc(function, node->addr, &inner)) {
		append_frames(node, dso, sym, &inner, file, line);
		file = inlined_call_file(&inner);
		line = die_get_call_lineno(&inner);
	}
	if (dwarf_tag(function) == DW_TAG_inlined_subroutine)
		sym = new_inline_sym(dso, sym,
				     die_get_linkage_name(function) ?: dwarf_diename(function));
	inline_list__append(sym, srcline_from_fileline(file, line), node);
}

static int addr2line(const char *dso_name __maybe_unused, u64 addr, char **file,
		     unsigned int *line_nr, struct dso *dso, bool unwind_inlines,
		     struct inline_node *node, struct symbol *sym)
{
	Dwarf_Die unit, function;
	const char *source;
	Dwarf_Line *row;
	int line;

	/* Reset the failures, or a run of addresses in libgcc would turn lines off for the file. */
	dso__set_a2l_fails(dso, 0);

	if (!unit_at_address(dso__dwarf(dso), addr, &unit))
		return 0;
	row = dwarf_getsrc_die(&unit, addr);
	source = dwarf_linesrc(row, NULL, NULL);
	if (!source || dwarf_lineno(row, &line))
		return 0;

	if (file)
		*file = strdup(source);
	if (line_nr)
		*line_nr = line;
	if (unwind_inlines && node && die_find_realfunc(&unit, addr, &function))
		append_frames(node, dso, sym, &function, source, line);
	return 1;
}
