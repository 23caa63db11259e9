// SPDX-License-Identifier: GPL-2.0
/* Keeps other people's text as text: on a terminal, in JSON, and in a command to paste. */
#include "print.h"

#define PLAIN	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"
#define LONGEST_IN_JSON	4096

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

void put_printable(FILE *stream, const char *text)
{
	for (int length; *text; text += length ?: 1) {
		length = printable_length(text);
		fwrite(length ? text : "?", 1, length ?: 1, stream);
	}
}

void put_json(FILE *stream, const char *text)
{
	fputs(text ? "\"" : "null", stream);
	if (!text)
		return;
	for (int length; *text; text += length ?: 1) {
		length = printable_length(text);
		if (!length)
			fprintf(stream, "\\u%04x", *text & 0x80 ? 0xfffd : *text);
		else
			fprintf(stream, "%s%.*s", strchr("\"\\", *text) ? "\\" : "", length, text);
	}
	fputc('"', stream);
}

/* JSON has escapes for the control characters, but not for stray bytes. */
static bool can_show(const char *text, bool in_json)
{
	for (int length; *text; text += length ?: 1) {
		length = printable_length(text);
		if (!length && (!in_json || *text & 0x80))
			return false;
	}
	return true;
}

static void put_word(FILE *stream, const char *word)
{
	const char *quote = !*word || word[strspn(word, PLAIN)] ? "'" : "";

	fprintf(stream, " %s", quote);
	for (; *word; word++) {
		if (*word == '\'')
			fputs("'\\''", stream);
		else
			fputc(*word, stream);
	}
	fputs(quote, stream);
}

/* Breaks a long command at a word, for a terminal. Returns false if two lines will not do. */
static bool put_words(struct draft *draft, char **word, bool in_json)
{
	long limit = in_json ? LONGEST_IN_JSON : COLUMNS - strlen("  ") - strlen(" \\");
	bool may_break = !in_json;

	for (; *word; word++) {
		long start = ftell(draft->stream);

		put_word(draft->stream, *word);
		if (ftell(draft->stream) > limit && may_break) {
			fseek(draft->stream, start, SEEK_SET);
			fputs(" \\\n   ", draft->stream);
			limit = ftell(draft->stream) + COLUMNS - strlen("   ");
			may_break = false;
			put_word(draft->stream, *word);
		}
		if (ftell(draft->stream) > limit || !can_show(*word, in_json))
			return false;
	}
	return true;
}

static char *command_with(const struct options *options, const char *perf_options, char **words)
{
	struct draft draft;
	FILE *stream = draft_open(&draft);
	bool fits;

	fprintf(stream, "perf record %s", perf_options);
	if (options->pid)
		fprintf(stream, " -p %d", options->pid);
	if (options->system_wide)
		fputs(" -a", stream);
	if (words)
		fputs(" --", stream);
	fits = !words || put_words(&draft, words, options->format == FORMAT_JSON);
	if (fits)
		return draft_close(&draft);
	free(draft_close(&draft));
	return NULL;
}

char *next_command(const struct options *options, const char *perf_options)
{
	return command_with(options, perf_options, options->command) ?:
	       command_with(options, perf_options, (char *[]){ "COMMAND", NULL });
}
