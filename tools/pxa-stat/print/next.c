// SPDX-License-Identifier: GPL-2.0
/* The perf command that a report suggests, quoted so that it can be pasted. */
#include "print.h"

#define PLAIN	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"
#define LONGEST_IN_JSON	4096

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

static char *command_with(const struct report *report, const char *perf_options, char **words)
{
	const struct options *options = report->options;
	struct draft draft;
	FILE *stream = draft_open(&draft);
	bool fits;

	fprintf(stream, "perf record %s", perf_options);
	/* Linux 6.12 refuses to record the kernel's callers for a user who may not see them. */
	if (report->scope->user_only && strstr(perf_options, "--call-graph"))
		fputs(" --user-callchains", stream);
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

char *next_command(const struct report *report, const char *perf_options)
{
	return command_with(report, perf_options, report->options->command) ?:
	       command_with(report, perf_options, (char *[]){ "COMMAND", NULL });
}
