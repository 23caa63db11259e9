// SPDX-License-Identifier: GPL-2.0
/* The command line. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "choose.h"

#define SHORTEST_INTERVAL_MS	10
#define MOST_DIGITS		9

enum { OPTION_BASELINE = 256, OPTION_CSV, OPTION_EXACT, OPTION_JSON, OPTION_LIST };

static const struct option long_options[] = {
	{ "baseline", required_argument, NULL, OPTION_BASELINE },
	{ "csv", no_argument, NULL, OPTION_CSV },
	{ "exact", no_argument, NULL, OPTION_EXACT },
	{ "help", no_argument, NULL, 'h' },
	{ "json", no_argument, NULL, OPTION_JSON },
	{ "list", no_argument, NULL, OPTION_LIST },
	{}
};

void options_print_help(void)
{
	printf("Usage: pxa-stat [OPTION]... [--] COMMAND [ARGUMENT]...\n"
	       "       pxa-stat [OPTION]... -p PID|-a [[--] COMMAND [ARGUMENT]...]\n"
	       "       pxa-stat --list [-M NAME,...] [--csv]\n"
	       "\n"
	       "Runs COMMAND, and says on standard error what makes it slow, and where.\n"
	       "Exits with the command's status.\n"
	       "\n"
	       "  -p PID           measure this running process, until COMMAND ends or Ctrl-C\n"
	       "  -a               measure the whole board, until COMMAND ends or Ctrl-C\n"
	       "  -M NAME,...      metrics, or groups: %s, or all\n"
	       "  -I MS            report every MS milliseconds\n"
	       "  -r RUNS          repeat, and give the mean and the standard deviation\n"
	       "  --exact          run COMMAND once for each set of events; multiplex nothing\n"
	       "  --baseline FILE  compare with an earlier --csv report\n"
	       "  --csv, --json    report in that format\n"
	       "  -o FILE          write the report to FILE\n"
	       "  --list           list the metrics and their formulas\n"
	       "  -h, --help       print this text\n",
	       group_names());
}

static void parse_metrics(struct options *options, const char *list)
{
	char *copy = allocated(strdup(list)), *rest = copy, *name;
	uint64_t chosen = 0;

	while ((name = strsep(&rest, ", \t\n"))) {
		if (*name && !metrics_called(name))
			errx(EXIT_USAGE,
			     "there is no group '%s'; choose from: %s, all, or a metric from --list",
			     name, group_names());
		chosen |= metrics_called(name);
		options->all_metrics |= !strcasecmp(name, "all");
	}
	free(copy);
	if (!chosen)
		errx(EXIT_USAGE, "-M needs a group: %s, all, or a metric from --list",
		     group_names());
	options->metrics |= chosen;
}

static unsigned int parse_number(const char *text, unsigned int least, const char *rule)
{
	size_t digits = strspn(text, "0123456789");
	unsigned long number = strtoul(text, NULL, 10);

	if (text[digits] || digits > MOST_DIGITS || number < least)
		errx(EXIT_USAGE, "%s, %u or more, not '%s'", rule, least, text);
	return number;
}

static void forbid(bool mistake, const char *why)
{
	if (mistake)
		errx(EXIT_USAGE, "%s; see --help", why);
}

static void set_format(struct options *options, enum format format)
{
	forbid(options->format != FORMAT_TEXT && options->format != format,
	       "choose one of --csv and --json");
	options->format = format;
}

static void take_option(struct options *options, int option, const char *value)
{
	switch (option) {
	case 'a':
		options->system_wide = true;
		break;
	case 'h':
		options->help = true;
		break;
	case 'I':
		options->interval_ms = parse_number(value, SHORTEST_INTERVAL_MS,
						    "-I takes whole milliseconds");
		break;
	case 'M':
		parse_metrics(options, value);
		break;
	case 'o':
		forbid(!*value, "-o needs a file");
		options->output = value;
		break;
	case 'p':
		forbid(options->pid, "-p takes one process");
		options->pid = parse_number(value, 1, "-p takes one process ID");
		break;
	case 'r':
		options->repeats = parse_number(value, 1, "-r takes a number of runs");
		break;
	case OPTION_BASELINE:
		forbid(!*value, "--baseline needs a file");
		options->baseline = value;
		break;
	case OPTION_CSV:
		set_format(options, FORMAT_CSV);
		break;
	case OPTION_EXACT:
		options->exact = true;
		break;
	case OPTION_JSON:
		set_format(options, FORMAT_JSON);
		break;
	case OPTION_LIST:
		options->list = true;
		break;
	}
}

static void check_combination(const struct options *options)
{
	bool reruns = options->exact || options->repeats;

	if (options->list) {
		forbid(options->format == FORMAT_JSON, "--list prints text or --csv, not --json");
		return;
	}
	forbid(options->pid && options->system_wide, "choose one of -p and -a");
	forbid(!options->command && !options->pid && !options->system_wide, "no command to run");
	forbid(!options->command && reruns,
	       "--exact and -r need a command that ends each run, such as 'sleep 1'");
	forbid(options->interval_ms && reruns,
	       "-I follows one run, so it cannot go with --exact or -r");
	forbid(options->interval_ms && options->baseline,
	       "--baseline compares whole runs, so it cannot go with -I");
}

void options_parse(struct options *options, int argc, char **argv)
{
	while (!options->help) {
		const char *word = argv[optind];
		/* "+" stops at the command, whose options are its own. */
		int option = getopt_long(argc, argv, "+:ahI:M:o:p:r:", long_options, NULL);

		if (option == -1) {
			options->command = optind < argc ? argv + optind : NULL;
			check_combination(options);
			return;
		}
		if (option == '?')
			errx(EXIT_USAGE, "unknown option '%s'; see --help", word);
		if (option == ':')
			take_option(options, optopt, "");
		else
			take_option(options, option, optarg);
	}
}
