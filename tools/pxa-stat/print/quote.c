// SPDX-License-Identifier: GPL-2.0
/* Escapes names and arguments, so that they cannot control a terminal or break the JSON. */
#include "print.h"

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

void put_json_field(FILE *stream, const char *key, const char *text)
{
	fprintf(stream, ", \"%s\": ", key);
	put_json(stream, text);
}

bool can_show(const char *text, bool in_json)
{
	for (int length; *text; text += length ?: 1) {
		length = printable_length(text);
		if (!length && (!in_json || *text & 0x80))
			return false;
	}
	return true;
}
