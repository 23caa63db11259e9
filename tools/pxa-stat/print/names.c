// SPDX-License-Identifier: GPL-2.0
/* A function and its location, as people read them. Only a function's name is ever shortened. */
#include "print.h"

/* A name that is shortened keeps at least this much. */
#define SHORTEST_NAME	20

/* Removes what is between angle brackets, except a leading pair, as in Rust's <T as Trait>::f. */
static void drop_template_arguments(char *name)
{
	char *to = name + 1;
	int depth = 0;

	for (const char *from = to; *from; from++) {
		depth -= *from == '>' && depth;
		if (!depth)
			*to++ = *from;
		depth += *from == '<';
	}
	*to = '\0';
}

/* A long name loses its template arguments, and then its middle: names differ most at the ends. */
static void put_name(FILE *stream, const char *whole, int room)
{
	int longest = room > SHORTEST_NAME ? room : SHORTEST_NAME;
	int half = (longest - (int)strlen("...")) / 2;
	char *name = allocated(strdup(whole));

	if ((int)strlen(name) > longest && !strstr(name, "operator<"))
		drop_template_arguments(name);
	if ((int)strlen(name) > longest) {
		memmove(name + half + strlen("..."), name + strlen(name) - half, half + 1);
		memcpy(name + half, "...", strlen("..."));
	}
	put_printable(stream, name);
	free(name);
}

void put_nameless(FILE *stream, const struct function *function, const uint32_t *address)
{
	const char *path = path_of(function);

	if (path && path[0] == '[') {
		fputs(path, stream);
		return;
	}
	fputc('[', stream);
	put_printable(stream, path ? base_name(path) : "unknown");
	if (address)
		fprintf(stream, " %#x", *address);
	fputc(']', stream);
}

char *describe_site(const struct blame *blame, int width, bool with_program)
{
	const struct function *function = blame->location->function;
	struct buffer rest, whole;

	buffer_open(&rest);
	if (blame->program && function->file == &unknown_file && !blame->via) {
		fputs("the process ", rest.stream);
		put_printable(rest.stream, blame->program->name);
		return buffer_close(&rest);
	}
	if (blame->function && function->file == &kernel_file)
		fputs(" [k]", rest.stream);
	if (blame->line) {
		fputs(" (", rest.stream);
		put_printable(rest.stream, blame->line);
		fputc(')', rest.stream);
	}
	if (blame->via) {
		fputs(" via ", rest.stream);
		put_name(rest.stream, blame->via, width - SHORTEST_NAME - ftell(rest.stream));
	}
	if (blame->program && (with_program || !blame->function)) {
		fputs(" in ", rest.stream);
		put_printable(rest.stream, blame->program->name);
	}
	buffer_close(&rest);

	buffer_open(&whole);
	if (blame->function)
		put_name(whole.stream, blame->function, width - strlen(rest.text));
	else
		put_nameless(whole.stream, function,
			     has_only_an_address(blame) ? &blame->location->address : NULL);
	fputs(rest.text, whole.stream);
	free(rest.text);
	return buffer_close(&whole);
}
