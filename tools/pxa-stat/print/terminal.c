// SPDX-License-Identifier: GPL-2.0
/* Lays text out for the terminal's width, and colours it where that is wanted. */
#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "print.h"

#define NARROWEST	40
#define LONGEST_BAR	60

/* A serial console reports a width of 0, for which we assume COLUMNS. */
struct terminal terminal_of(FILE *stream, int fd)
{
	struct terminal terminal = { stream, COLUMNS };
	struct winsize size;

	if (!ioctl(fd, TIOCGWINSZ, &size) && size.ws_col)
		terminal.width = fmax(size.ws_col, NARROWEST);
	terminal.has_colour = isatty(fd) && !*(getenv("NO_COLOR") ?: "") &&
			      strcmp(getenv("TERM") ?: "", "dumb");
	return terminal;
}

void set_style(const struct terminal *terminal, enum style style)
{
	static const char *const codes[] = {
		[PLAIN] = "0", [HEADING] = "1", [WARNING] = "1;31", [RUNNING] = "32",
		[CAUSE] = "1;33", [WAIT] = "1;36",
	};

	if (terminal->has_colour)
		fprintf(terminal->stream, "\033[%sm", codes[style]);
}

void put_styled(const struct terminal *terminal, enum style style, const char *text)
{
	set_style(terminal, style);
	fputs(text, terminal->stream);
	set_style(terminal, PLAIN);
}

int put_item(const struct terminal *terminal, int indent, int column, const char *text, int length)
{
	if (column > indent && column + 1 + length > terminal->width) {
		fputc('\n', terminal->stream);
		column = 0;
	}
	return column + fprintf(terminal->stream, "%*s%.*s",
				column > indent ? 1 : indent - column, "", length, text);
}

int put_words(const struct terminal *terminal, int indent, int column, const char *text)
{
	for (int length; *text; text += length + !!text[length]) {
		length = strcspn(text, " ");
		column = put_item(terminal, indent, column, text, length);
	}
	return column;
}

void put_paragraph(const struct terminal *terminal, int indent, const char *text)
{
	put_words(terminal, indent, 0, text);
	fputc('\n', terminal->stream);
}

void put_bar(const struct terminal *terminal, enum style style, int column, double share)
{
	int length = round(fmin(terminal->width - column - 2, LONGEST_BAR) * share / 100);

	if (length) {
		fputc(' ', terminal->stream);
		set_style(terminal, style);
		while (length--)
			fputc('#', terminal->stream);
		set_style(terminal, PLAIN);
	}
	fputc('\n', terminal->stream);
}
