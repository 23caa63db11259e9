// SPDX-License-Identifier: GPL-2.0
/* Turns a linker's name for a function back into the programmer's. */
#ifdef HAVE_LIBIBERTY
#include <libiberty/demangle.h>
#undef ARRAY_SIZE
#endif

#include "symbols.h"

/* A symbol's version, and the compiler's marks on the copies and parts that it makes. */
static const char *const suffixes[] = {
	"@", ".part.", ".isra.", ".constprop.", ".lto_priv.", ".cold", ".llvm.",
};

char *readable_name(const char *name)
{
	char *plain = allocated(strdup(name)), *demangled = NULL;

	for (int i = 0; i < ARRAY_SIZE(suffixes); i++) {
		char *suffix = strstr(plain, suffixes[i]);

		/* Go's main.coldStart is no cold part of main. */
		if (suffix && (i == 0 || strchr(".0123456789", suffix[strlen(suffixes[i])])))
			*suffix = '\0';
	}
#ifdef HAVE_LIBIBERTY
	/* Without DMGL_PARAMS, it leaves out the types of the parameters. */
	demangled = cplus_demangle(plain, DMGL_AUTO);
#endif
	if (!demangled)
		return plain;
	free(plain);
	return demangled;
}
