/* SPDX-License-Identifier: GPL-2.0 */
/* These differ from file to file, so they may be defined only after the precompiled headers. */
#define KBUILD_BASENAME		LATE_KBUILD_BASENAME
#define KBUILD_MODFILE		LATE_KBUILD_MODFILE
#define KBUILD_MODNAME		LATE_KBUILD_MODNAME
#define __KBUILD_MODNAME	LATE__KBUILD_MODNAME
