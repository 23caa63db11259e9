// SPDX-License-Identifier: GPL-2.0
/* Writes a command to paste, in which the user's words stay text. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "quote.h"

#define PLAIN	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"

struct line {
	FILE *stream;
	int indent;
	int column;
	int width;	/* leaves room to close a quote and continue the line */
	bool in_quotes;
};

/* The bytes in the first character, or 0 if that is a control character or not UTF-8. */
static int printable_length(const char *text)
{
	static const uint32_t least[] = { [2] = 0xa0, [3] = 0x800, [4] = 0x10000 };
	unsigned char first = *text;
	int length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
	uint32_t code = first & (0x7f >> length);

	if (first < 0xc0 || first >= 0xf8)
		return first >= ' ' && first <= '~';
	for (int i = 1; i < length; i++) {
		if ((text[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (text[i] & 0x3f);
	}
	if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return 0;
	return length;
}

static void set_quotes(struct line *line, bool in_quotes)
{
	if (line->in_quotes != in_quotes)
		line->column += fprintf(line->stream, "'");
	line->in_quotes = in_quotes;
}

/* A part of a word. The word can go on in the first column of the next line. */
static void put(struct line *line, const char *text, int length, bool in_quotes)
{
	bool adds_quote = line->in_quotes != in_quotes;

	if (line->column + adds_quote + length > line->width) {
		set_quotes(line, false);
		fputs("\\\n", line->stream);
		line->column = 0;
	}
	set_quotes(line, in_quotes);
	fwrite(text, 1, length, line->stream);
	line->column = *text == '\n' ? 0 : line->column + length;
}

static void put_word(struct line *line, const char *word)
{
	bool needs_quotes = word[strspn(word, PLAIN)];

	if (!*word)
		put(line, "''", 2, false);
	while (*word) {
		int length = *word == '\n' ? 1 : printable_length(word);
		char escape[32];

		if (*word == '\'')
			put(line, "\\'", 2, false);
		else if (length)
			put(line, word, length, needs_quotes);
		else	/* A terminal would act on it, and JSON could not hold it. */
			put(line, escape,
			    sprintf(escape, "\"$(printf '\\%03o')\"", (unsigned char)*word), false);
		word += length ?: 1;
	}
	set_quotes(line, false);
}

static void put_next_word(struct line *line, const char *word)
{
	int length = strnlen(word, COLUMNS) + strlen(" ''");

	if (line->column + length > line->width) {
		/* With no room for the space, the next line's indent parts the words. */
		fprintf(line->stream, "%s\\\n", line->column < COLUMNS - 1 ? " " : "");
		line->column = fprintf(line->stream, "%*s", line->indent + 2, "");
	} else {
		line->column += fprintf(line->stream, " ");
	}
	put_word(line, word);
}

char *next_command(const struct options *options, const char *perf_options, int indent)
{
	struct line line = { .indent = indent, .width = indent ? COLUMNS - 2 : INT_MAX };
	size_t size;
	char *text;

	line.stream = allocated(open_memstream(&text, &size));
	line.column = fprintf(line.stream, "%*sperf record %s", indent, "", perf_options);
	if (options->pid)
		line.column += fprintf(line.stream, " -p %d", options->pid);
	if (options->system_wide)
		line.column += fprintf(line.stream, " -a");
	if (options->command)
		line.column += fprintf(line.stream, " --");
	for (char **word = options->command; word && *word; word++)
		put_next_word(&line, *word);
	return allocated(fclose(line.stream) ? NULL : text);
}
