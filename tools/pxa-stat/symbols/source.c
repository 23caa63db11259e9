// SPDX-License-Identifier: GPL-2.0
/* The source line of an address, and among the frames that are inlined there, the user's own. */
#include "symbols.h"

#ifdef HAVE_LIBDW
#include <dwarf.h>

#define MOST_NESTING	256

struct frame_source {
	const char *path;
	int line;
};

/* Whether the DIE can contain functions without having an address range of its own. */
static bool is_container(Dwarf_Die *die)
{
	int tag = dwarf_tag(die);

	return tag == DW_TAG_namespace || tag == DW_TAG_structure_type || tag == DW_TAG_class_type;
}

/* Finds the outermost scope below @parent that holds @address. dwarf_getscopes() skips Rust's. */
static bool find_scope(Dwarf_Die *parent, uint32_t address, Dwarf_Die *scope, int nesting)
{
	Dwarf_Die child;

	if (nesting > MOST_NESTING || dwarf_child(parent, &child))
		return false;
	do {
		*scope = child;
		if (is_container(&child) ? find_scope(&child, address, scope, nesting + 1) :
					   die_holds_address(&child, address))
			return true;
	} while (!dwarf_siblingof(&child, &child));
	return false;
}

static const char *name_of(Dwarf_Die *call)
{
	Dwarf_Attribute attribute;

	return dwarf_formstring(dwarf_attr_integrate(call, DW_AT_linkage_name, &attribute)) ?:
	       dwarf_diename(call);
}

static struct frame_source caller_of(Dwarf_Die *call)
{
	Dwarf_Attribute attribute;
	Dwarf_Word line = 0;

	dwarf_formudata(dwarf_attr(call, DW_AT_call_line, &attribute), &line);
	return (struct frame_source){ inlined_call_file(call), line };
}

static bool is_own(struct frame_source frame)
{
	return frame.path && !is_system_source(frame.path);
}

/*
 * Returns the name of the innermost inlined frame below @parent that is the user's, and leaves its
 * line in @frame. If there is none, it returns NULL, and @frame moves out to @parent's own line.
 */
static const char *find_own_inlined(Dwarf_Die *parent, uint32_t address,
				    struct frame_source *frame, int nesting)
{
	const char *name;
	Dwarf_Die scope;

	if (!find_scope(parent, address, &scope, nesting))
		return NULL;
	name = find_own_inlined(&scope, address, frame, nesting + 1);
	if (name || dwarf_tag(&scope) != DW_TAG_inlined_subroutine)
		return name;
	name = name_of(&scope);
	if (name && is_own(*frame) && !is_runtime_name(name))
		return name;
	*frame = caller_of(&scope);
	return NULL;
}

struct source find_source(const struct debuginfo *info, uint32_t address, bool in_runtime)
{
	struct source source = {};
	struct frame_source frame;
	const char *inlined;
	Dwarf_Line *row;
	Dwarf_Die unit;

	if (!info->has_source || !unit_at_address(info->own, address, &unit))
		return source;
	row = dwarf_getsrc_die(&unit, address);
	frame.path = dwarf_linesrc(row, NULL, NULL);
	if (!frame.path || dwarf_lineno(row, &frame.line))
		return source;

	inlined = find_own_inlined(&unit, address, &frame, 0);
	source.is_known = true;
	source.is_own = inlined || (is_own(frame) && !in_runtime);
	source.inlined = inlined ? readable_name(inlined) : NULL;
	if (frame.path && frame.line)
		source.line = formatted("%s:%d", base_name(frame.path), frame.line);
	return source;
}
#else
struct source find_source(const struct debuginfo *info, uint32_t address, bool in_runtime)
{
	return (struct source){};
}
#endif
