// SPDX-License-Identifier: GPL-2.0
/* Parses the command line, and prints the help. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "options.h"

#define SHORTEST_INTERVAL_MS	10
#define MOST_DIGITS		9
#define DIGITS			"0123456789"
#define SEPARATORS		", \t\n"

enum {
	OPTION_BASELINE = 256, OPTION_CHILDREN, OPTION_CSV, OPTION_EXACT, OPTION_FOLDED,
	OPTION_HTML, OPTION_JSON, OPTION_LIMIT, OPTION_LIST, OPTION_VERSION, OPTION_WARMUP,
};

static const struct option long_options[] = {
	{ "baseline", required_argument, NULL, OPTION_BASELINE },
	{ "children", no_argument, NULL, OPTION_CHILDREN },
	{ "csv", no_argument, NULL, OPTION_CSV },
	{ "exact", no_argument, NULL, OPTION_EXACT },
	{ "folded", required_argument, NULL, OPTION_FOLDED },
	{ "help", no_argument, NULL, 'h' },
	{ "html", required_argument, NULL, OPTION_HTML },
	{ "json", no_argument, NULL, OPTION_JSON },
	{ "limit", required_argument, NULL, OPTION_LIMIT },
	{ "list", no_argument, NULL, OPTION_LIST },
	{ "version", no_argument, NULL, OPTION_VERSION },
	{ "warmup", required_argument, NULL, OPTION_WARMUP },
	{}
};

void options_print_help(void)
{
	printf("Usage: pxa-stat [OPTION]... [--] COMMAND [ARGUMENT]...\n"
	       "       pxa-stat [OPTION]... -p PID,...|-a [[--] COMMAND [ARGUMENT]...]\n"
	       "       pxa-stat --list [-M NAME,...] [--csv]\n"
	       "\n"
	       "Runs COMMAND, and says on standard error what makes it slow, and where.\n"
	       "Exits with the command's status.\n"
	       "\n"
	       "  -p PID,...       measure running processes, until COMMAND ends or Ctrl-C\n"
	       "  --children       with -p, measure their existing descendants too\n"
	       "  -a               measure the whole board, until COMMAND ends or Ctrl-C\n"
	       "  -M NAME,...      metrics, or groups: %s, or all\n"
	       "  -v               add the table of metrics to the report\n"
	       "  -I MS            report every MS milliseconds\n"
	       "  -r RUNS          repeat, and give the mean and the standard deviation\n"
	       "  --warmup RUNS    first run COMMAND so many times, unmeasured\n"
	       "  --exact          run COMMAND once for each set of events; multiplex nothing\n"
	       "  --baseline FILE  compare with an earlier --csv report\n"
	       "  --limit NAME=+N  exit with 3 if that metric rose by over N%%; =-N: if it fell\n"
	       "  --csv, --json    report in that format\n"
	       "  -o FILE          write the report to FILE\n"
	       "  --html FILE      also write a page with a flame graph and a timeline\n"
	       "  --folded FILE    also write the stacks, for flamegraph.pl or speedscope\n"
	       "  --list           list the metrics and their formulas\n"
	       "  --version        print the version\n"
	       "  -h, --help       print this text\n",
	       group_names());
}

static void parse_metrics(struct options *options, const char *list)
{
	char *copy = allocated(strdup(list)), *rest = copy, *name;
	uint64_t chosen = 0;

	while ((name = strsep(&rest, SEPARATORS))) {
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
	size_t digits = strspn(text, DIGITS);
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

/* pidof puts spaces between the IDs, and pgrep newlines. */
static void parse_pids(struct pids *pids, const char *list)
{
	char *copy = allocated(strdup(list)), *rest = copy, *word;

	forbid(!list[strspn(list, SEPARATORS)], "-p needs a process ID");
	while ((word = strsep(&rest, SEPARATORS))) {
		pid_t pid = *word ? parse_number(word, 1, "-p takes process IDs") : 0;

		if (pid && !pids_have(pids, pid))
			pids_add(pids, pid);
	}
	free(copy);
}

/* The sign says whether a rise or a fall is the regression, so a limit without one is refused. */
static struct limit parse_limit(const char *text)
{
	char name[64], number[16];
	int end = 0;

	if (sscanf(text, " %63[^= ] = %15[-+" DIGITS ".]%n", name, number, &end) != 2)
		end = 0;
	if (!end || text[end + strspn(text + end, "% \t\n")] || !strchr("+-", number[0]) ||
	    !strpbrk(number, DIGITS) || strpbrk(number + 1, "+-") ||
	    strchr(number, '.') != strrchr(number, '.'))
		errx(EXIT_USAGE,
		     "a limit is a metric and a percentage with a sign, as in cycles=+0.5 or ipc=-10, not '%s'",
		     text);
	if (metric_named(name) < 0)
		errx(EXIT_USAGE, "--limit: there is no metric '%s'; see --list", name);
	return (struct limit){ metric_named(name), strtod(number, NULL) };
}

static void parse_limits(struct options *options, const char *list)
{
	char *copy = allocated(strdup(list)), *rest = copy;

	while (rest) {
		options->limits = grown(options->limits, options->nr_limits, sizeof(struct limit));
		options->limits[options->nr_limits++] = parse_limit(strsep(&rest, ","));
	}
	free(copy);
}

static const char *parse_file(const char *path, const char *complaint)
{
	forbid(!*path, complaint);
	return path;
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
		options->output = parse_file(value, "-o needs a file");
		break;
	case 'p':
		parse_pids(&options->pids, value);
		break;
	case 'r':
		options->repeats = parse_number(value, 1, "-r takes a number of runs");
		break;
	case 'v':
		options->verbose = true;
		break;
	case OPTION_BASELINE:
		options->baseline = parse_file(value, "--baseline needs a file");
		break;
	case OPTION_CHILDREN:
		options->children = true;
		break;
	case OPTION_CSV:
		set_format(options, FORMAT_CSV);
		break;
	case OPTION_EXACT:
		options->exact = true;
		break;
	case OPTION_FOLDED:
		options->folded = parse_file(value, "--folded needs a file");
		break;
	case OPTION_HTML:
		options->html = parse_file(value, "--html needs a file");
		break;
	case OPTION_LIMIT:
		parse_limits(options, value);
		break;
	case OPTION_VERSION:
		options->version = true;
		break;
	case OPTION_WARMUP:
		options->warmups = parse_number(value, 0, "--warmup takes a number of runs");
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
	bool reruns = options->exact || options->repeats, attaches = options->pids.count;
	const char *program = options->command ? options->command[0] : "";

	if (options->list) {
		forbid(options->format == FORMAT_JSON, "--list prints text or --csv, not --json");
		return;
	}
	forbid(attaches && options->system_wide, "choose one of -p and -a");
	forbid(attaches && *program && !program[strspn(program, DIGITS)],
	       "put commas between the IDs of -p, or quotes round them");
	forbid(options->children && !attaches,
	       "--children goes with -p; a command's children are always measured");
	forbid(!options->command && !attaches && !options->system_wide, "no command to run");
	forbid(!options->command && reruns,
	       "--exact and -r need a command that ends each run, such as 'sleep 1'");
	forbid(!options->command && options->warmups, "--warmup needs a command to run");
	forbid(options->nr_limits && !options->baseline, "--limit needs a --baseline");
	forbid(options->interval_ms && reruns,
	       "-I follows one run, so it cannot go with --exact or -r");
	forbid(options->interval_ms && options->baseline,
	       "--baseline compares whole runs, so it cannot go with -I");
}

void options_parse(struct options *options, int argc, char **argv)
{
	while (!options->help && !options->version) {
		const char *word = argv[optind];
		/* "+" stops at the command, whose options are its own. */
		int option = getopt_long(argc, argv, "+:ahI:M:o:p:r:v", long_options, NULL);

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
