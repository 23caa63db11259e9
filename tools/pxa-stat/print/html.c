// SPDX-License-Identifier: GPL-2.0
/* --html: page/page.html, with the files that it links to and the report's data put inside it. */
#include "print.h"

#define EMBED(name, path) \
	asm(".pushsection .rodata\n.globl " #name "\n" #name ":\n" \
	    ".incbin \"page/" path "\"\n.byte 0\n.popsection")

#define SCRIPT(path, text) \
	{ "<script src=\"" path "\"></script>", "<script>\n", text, "</script>" }

EMBED(page_html, "page.html");
EMBED(page_css, "page.css");
EMBED(report_js, "report.js");
EMBED(flame_js, "flame.js");
EMBED(timeline_js, "timeline.js");
EMBED(page_js, "page.js");

/* Escapes each "<". JSON has one only inside a string, where it could end the script element. */
static char *data_as_script(const struct report *report)
{
	char *data = page_data(report);
	struct buffer script;

	buffer_open(&script);
	for (const char *rest = data; *rest;) {
		size_t length = strcspn(rest, "<");

		fprintf(script.stream, "%.*s%s", (int)length, rest, rest[length] ? "\\u003c" : "");
		rest += length + !!rest[length];
	}
	free(data);
	return buffer_close(&script);
}

void print_html(const struct report *report)
{
	char *data = data_as_script(report);
	/* In the order in which page.html has them. */
	const struct {
		const char *link, *start, *text, *end;
	} parts[] = {
		{ "<link rel=\"stylesheet\" href=\"page.css\">", "<style>", page_css, "</style>" },
		{ "{\"data\": \"goes here\"}", "", data, "" },
		SCRIPT("report.js", report_js),
		SCRIPT("flame.js", flame_js),
		SCRIPT("timeline.js", timeline_js),
		SCRIPT("page.js", page_js),
	};
	const char *rest = page_html;

	for (int i = 0; i < ARRAY_SIZE(parts); i++) {
		const char *link = strstr(rest, parts[i].link);

		fprintf(report->stream, "%.*s%s%s%s", (int)(link - rest), rest, parts[i].start,
			parts[i].text, parts[i].end);
		rest = link + strlen(parts[i].link);
	}
	fputs(rest, report->stream);
	free(data);
}
