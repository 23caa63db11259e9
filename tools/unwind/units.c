// SPDX-License-Identifier: GPL-2.0
/* The lookups in DWARF that source lines and inlined frames need, where libdw's own fall short. */
#include "arm-unwind.h"

#ifdef HAVE_LIBDW
#include <dwarf.h>

/* Unlike dwarf_haspc(), this skips the ranges of discarded code, which start at address 0 or 1. */
bool die_holds_address(Dwarf_Die *die, Dwarf_Addr address)
{
	Dwarf_Addr base, start, end;
	ptrdiff_t next = 0;

	while ((next = dwarf_ranges(die, next, &base, &start, &end)) > 0)
		if (start > 1 && start <= address && address < end)
			return true;
	return false;
}

/* Before version 0.191, dwarf_addrdie() needs .debug_aranges, which clang does not write. */
bool unit_at_address(Dwarf *dwarf, Dwarf_Addr address, Dwarf_Die *unit)
{
	Dwarf_CU *each = NULL;

	if (dwarf_addrdie(dwarf, address, unit) && die_holds_address(unit, address))
		return true;
	while (!dwarf_get_units(dwarf, each, &each, NULL, NULL, unit, NULL))
		if (die_holds_address(unit, address))
			return true;
	return false;
}

/* The index is into the list of the call's own unit, even once dwz has moved the function. */
const char *inlined_call_file(Dwarf_Die *call)
{
	Dwarf_Attribute attribute;
	Dwarf_Files *files;
	Dwarf_Word index;
	Dwarf_Die unit;

	if (dwarf_formudata(dwarf_attr(call, DW_AT_call_file, &attribute), &index) ||
	    dwarf_getsrcfiles(dwarf_diecu(call, &unit, NULL, NULL), &files, NULL))
		return NULL;
	return dwarf_filesrc(files, index, NULL, NULL);
}
#endif
