// SPDX-License-Identifier: GPL-2.0
/* The perf command that a report suggests, quoted so that it can be pasted. */
#include "print.h"

#define UNQUOTED	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"
/* If the line would be longer than these limits, COMMAND replaces the user's command. */
#define LONGEST_COMMAND	4096
#define MOST_LINES	3
#define CONTINUATION	" \\\n   "

void put_shell_word(FILE *stream, const char *word)
{
	const char *quote = !*word || word[strspn(word, UNQUOTED)] ? "'" : "";

	fputs(quote, stream);
	for (; *word; word++) {
		if (*word == '\'')
			fputs("'\\''", stream);
		else
			fputc(*word, stream);
	}
	fputs(quote, stream);
}

/* A command that is being written, in lines of @width columns, or with 0 in one line. */
struct lines {
	struct buffer buffer;
	int width, column, count;
};

/* Returns whether the word fits. */
static bool add_word(struct lines *lines, const char *word)
{
	int room = lines->width ? lines->width - (int)strlen(" \\") : LONGEST_COMMAND;
	struct buffer quoted;

	put_shell_word(buffer_open(&quoted), word);
	buffer_close(&quoted);
	if (lines->width && lines->column + 1 + (long)quoted.size > room) {
		fputs(CONTINUATION, lines->buffer.stream);
		lines->column = strlen(strchr(CONTINUATION, '\n') + 1);
		lines->count++;
	}
	lines->column += fprintf(lines->buffer.stream, " %s", quoted.text);
	free(quoted.text);
	return lines->column <= room && lines->count < MOST_LINES && can_show(word, !lines->width);
}

char *join_pids(const struct pids *pids)
{
	struct buffer list;

	buffer_open(&list);
	for (int i = 0; i < pids->count; i++)
		fprintf(list.stream, "%s%d", i ? "," : "", pids->ids[i]);
	return buffer_close(&list);
}

static void add_options(struct lines *lines, const struct report *report, const char *perf_options)
{
	char *copy = allocated(strdup(perf_options)), *pids = join_pids(&report->target->pids);

	for (char *rest = copy; rest;)
		add_word(lines, strsep(&rest, " "));
	/* Linux 6.12 refuses to record the kernel's callers for a user who may not see them. */
	if (report->scope->user_only && strstr(perf_options, "--call-graph"))
		add_word(lines, "--user-callchains");
	if (*pids) {
		add_word(lines, "-p");
		add_word(lines, pids);
	}
	if (report->options->system_wide)
		add_word(lines, "-a");
	free(copy);
	free(pids);
}

static bool compose(struct lines *lines, const struct report *report, const char *perf_options,
		    char **words)
{
	bool fits = true;

	lines->column = strlen("  ") + fprintf(buffer_open(&lines->buffer), "perf record");
	lines->count = 0;
	add_options(lines, report, perf_options);
	if (words)
		add_word(lines, "--");
	while (words && *words && fits)
		fits = add_word(lines, *words++);
	buffer_close(&lines->buffer);
	return fits;
}

char *next_command(const struct report *report, const char *perf_options, int width)
{
	struct lines lines = { .width = width };

	if (!compose(&lines, report, perf_options, report->options->command)) {
		free(lines.buffer.text);
		compose(&lines, report, perf_options, (char *[]){ "COMMAND", NULL });
	}
	return lines.buffer.text;
}
