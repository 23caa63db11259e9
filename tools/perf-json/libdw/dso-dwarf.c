// SPDX-License-Identifier: GPL-2.0
/*
 * A file's DWARF, opened once for all samples and processes. Opening it unpacks megabytes, and
 * perf's own libdw unwinder does that for each sample.
 */
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <unistd.h>

#include "util/dso.h"
#include "util/symbol.h"
#include "unwind-arm.h"

/* Debian keeps what a package's files have in common apart. libdw knows nothing of --symfs. */
struct dso_dwarf {
	Dwarf *own, *common;
};

static Dwarf *open_dwarf(const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	Dwarf *dwarf = dwarf_begin(fd, DWARF_C_READ);

	if (dwarf)
		elf_cntl(dwarf_getelf(dwarf), ELF_C_FDREAD);
	close(fd);
	return dwarf;
}

/* NULL if the file that gave the symbols has none. A kernel module's would need relocating. */
Dwarf *dso__dwarf(struct dso *dso)
{
	struct dso_dwarf *dwarf = dso__a2l(dso);
	char path[PATH_MAX];
	const char *common;
	const void *build_id;

	if (dwarf)
		return dwarf->own;
	if (!dso__symsrc_filename(dso) || dso__rel(dso))
		return NULL;
	dwarf = calloc(1, sizeof(*dwarf));
	if (!dwarf)
		return NULL;
	dso__set_a2l(dso, dwarf);

	dwarf->own = open_dwarf(dso__symsrc_filename(dso));
	if (dwarf->own && dwelf_dwarf_gnu_debugaltlink(dwarf->own, &common, &build_id) > 0 &&
	    common[0] == '/') {
		symbol__join_symfs(path, common);
		dwarf->common = open_dwarf(path);
		dwarf_setalt(dwarf->own, dwarf->common);
	}
	return dwarf->own;
}

void dso__free_a2l(struct dso *dso)
{
	struct dso_dwarf *dwarf = dso__a2l(dso);

	if (!dwarf)
		return;
	dwarf_end(dwarf->own);
	dwarf_end(dwarf->common);
	free(dwarf);
	dso__set_a2l(dso, NULL);
}
