// SPDX-License-Identifier: GPL-2.0
/* The symbols of the kernel, of its user helpers, and of generated code. */
#include <ctype.h>
#include <unistd.h>

#include "symbols.h"

/* File times are coarse, so a map may seem a little older than the process that wrote it. */
#define MAP_TIME_SLACK_NS	NSEC_PER_SEC

/* Makes a symbol of each line that @parse accepts, and closes the stream. */
static void read_list(struct table *table, FILE *stream, bool (*parse)(char *, struct symbol *))
{
	char *rest = NULL, *line;
	size_t size = 0;

	if (!stream)
		return;
	if (getdelim(&table->names, &size, '\0', stream) > 0)
		rest = table->names;
	fclose(stream);
	while ((line = strsep(&rest, "\n"))) {
		struct symbol symbol = {};

		if (parse(line, &symbol) && !table_add(table, symbol))
			break;
	}
}

/* "c0008000 T name", perhaps with a module's name after a tab. Hidden addresses read as 0. */
static bool parse_kallsyms(char *line, struct symbol *symbol)
{
	uint32_t start = strtoul(line, &line, 16);

	if (!start || strlen(line) <= strlen(" t ") || !strchr("tTW", line[1]))
		return false;
	line += strlen(" t ");
	line[strcspn(line, ".\t")] = '\0';
	*symbol = (struct symbol){ start, UINT32_MAX, line, .is_unsized = true };
	return true;
}

void read_kallsyms(struct table *table)
{
	read_list(table, kernel_open_symbols(), parse_kallsyms);
}

/* From the kernel's Documentation/arch/arm/kernel_user_helpers.rst. */
void read_user_helpers(struct table *table)
{
	table_add(table, (struct symbol){ 0xffff0f60, 0xffff0fa0, "__kuser_cmpxchg64" });
	table_add(table, (struct symbol){ 0xffff0fa0, 0xffff0fc0, "__kuser_memory_barrier" });
	table_add(table, (struct symbol){ 0xffff0fc0, 0xffff0fe0, "__kuser_cmpxchg" });
	table_add(table, (struct symbol){ 0xffff0fe0, 0xffff1000, "__kuser_get_tls" });
}

static bool parse_hex(char **text, uint32_t *number)
{
	unsigned long long value = strtoull(*text, text, 16);

	*number = value;
	return value && value == *number && isblank((unsigned char)**text);
}

/* "START SIZE name", as in perf's tools/perf/Documentation/jit-interface.txt. */
static bool parse_perf_map(char *line, struct symbol *symbol)
{
	static int generation;
	uint32_t start, size;

	if (!parse_hex(&line, &start) || !parse_hex(&line, &size))
		return false;
	line += strspn(line, " \t");
	for (char *end = line + strlen(line); end > line && isspace((unsigned char)end[-1]);)
		*--end = '\0';
	/* The address of Thumb code may be given as odd. */
	*symbol = (struct symbol){ start & ~1, (start & ~1) + size, line, generation++ };
	return *line;
}

void read_perf_map(struct table *table, const struct file *file)
{
	struct stat status;
	int fd = open_regular(file->first.path, &status);

	if (fd < 0)
		return;
	/* A map that is older than the process belongs to an earlier process with the same ID. */
	if (since_boot_ns(status.st_mtim) + MAP_TIME_SLACK_NS < file->first.time_ns ||
	    !can_spare_memory(status.st_size))
		close(fd);
	else
		read_list(table, fdopen(fd, "r"), parse_perf_map);
}
