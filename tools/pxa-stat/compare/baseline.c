// SPDX-License-Identifier: GPL-2.0
/* Reads an earlier --csv report, as pxa-stat wrote it or as an editor or spreadsheet saved it. */
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>

#include "compare.h"

#define LARGEST_FILE	(256 << 10)
#define LARGEST_NUMBER	1e20
#define MOST_FIELDS	32
#define DIGITS		"0123456789"
#define BYTE_ORDER_MARK	"\xef\xbb\xbf"
/* Our own messages share standard error with the report. */
#define MESSAGE_PREFIX	"pxa-stat: "

/* METRIC and VALUE are required. A column that is not listed here is ignored. */
enum column { METRIC, VALUE, GROUP, UNIT, STDDEV, TIME, RUNS, OUTLIER, FAILURE, NR_COLUMNS };

static const char *const column_names[] = {
	"metric", "value", "group", "unit", "stddev", "time", "runs", "outlier", "failure",
};

struct row {
	int line;
	int nr_fields;
	char *fields[MOST_FIELDS];
};

struct reader {
	struct baseline *baseline;
	struct parse_error *error;
	char separator;
	int header_line, header_fields;
	int place[NR_COLUMNS];		/* of each column in a row, or -1 */
};

/* Fills in @error. Always returns false, so that a parser can return its result. */
static __attribute__((format(printf, 3, 4)))
bool complain(struct parse_error *error, int line, const char *format, ...)
{
	va_list arguments;

	error->line = line;
	va_start(arguments, format);
	vsnprintf(error->text, sizeof(error->text), format, arguments);
	va_end(arguments);
	return false;
}

/* Splits @line into fields, in place, and strips their quotes and surrounding blanks. */
static void split(char *line, char separator, struct row *row)
{
	bool has_more = true;

	for (row->nr_fields = 0; has_more && row->nr_fields < MOST_FIELDS; line++) {
		char *field = line, *end = line;

		for (bool in_quotes = false; *line && (in_quotes || *line != separator); line++) {
			if (*line == '"')
				in_quotes = !in_quotes;
			else
				*end++ = *line;
		}
		has_more = *line;
		while (end > field && strchr(" \t", end[-1]))
			end--;
		*end = '\0';
		row->fields[row->nr_fields++] = field + strspn(field, " \t");
	}
}

/* Ends the line at *@at, and moves on past its LF, CRLF or CR. */
static char *take_line(char **at)
{
	char *line = *at, *end = line + strcspn(line, "\r\n");

	*at = end + (end[0] == '\r' && end[1] == '\n' ? 2 : !!*end);
	*end = '\0';
	/*
	 * A byte order mark can begin any line, because sorting the file moves it with the first.
	 */
	if (!strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
		line += strlen(BYTE_ORDER_MARK);
	return line;
}

static bool is_header(struct reader *reader, const char *line, char separator)
{
	char *copy = allocated(strdup(line));
	struct row row;

	split(copy, separator, &row);
	for (int column = 0; column < NR_COLUMNS; column++) {
		int place = row.nr_fields - 1;

		while (place >= 0 && strcasecmp(row.fields[place], column_names[column]))
			place--;
		reader->place[column] = place;
	}
	free(copy);
	reader->separator = separator;
	reader->header_fields = row.nr_fields;
	return reader->place[METRIC] >= 0 && reader->place[VALUE] >= 0;
}

/* Searches every line for the header, because sorting the file moves it. */
static void find_header(struct reader *reader, const char *text)
{
	char *copy = allocated(strdup(text)), *rest = copy;

	for (int number = 1; *rest && !reader->header_line; number++) {
		const char *line = take_line(&rest);

		if (is_header(reader, line, ',') || is_header(reader, line, ';') ||
		    is_header(reader, line, '\t'))
			reader->header_line = number;
	}
	free(copy);
}

static const char *field_at(const struct row *row, int place)
{
	return place >= 0 && place < row->nr_fields ? row->fields[place] : "";
}

static bool is_figure(const char *field)
{
	return !strcasecmp(field, "n/a") || (*field && !field[strspn(field, DIGITS ".,+-eE")]);
}

static bool read_number(const struct reader *reader, const struct row *row, enum column column,
			int metric, double *number)
{
	const char *field = field_at(row, reader->place[column]), *mark = strpbrk(field, ".,");
	char plain[64], *end;

	if (!strcasecmp(field, "n/a") || (column != VALUE && !*field))
		return true;
	if (mark && (metric_is_count(metric) || column >= RUNS) && strlen(mark) == strlen(",000"))
		return complain(reader->error, row->line,
				"write the %s '%.40s' without a mark for the thousands",
				column_names[column], field);
	snprintf(plain, sizeof(plain), "%s", field);
	plain[strcspn(plain, ",")] = strchr(plain, ',') ? '.' : '\0';
	*number = strtod(plain, &end);
	if (!is_figure(field) || field[end - plain])
		return complain(reader->error, row->line,
				"the %s '%.40s' is neither a plain number nor n/a",
				column_names[column], field);
	if (fabs(*number) > LARGEST_NUMBER || (column != VALUE && *number < 0) ||
	    (column >= RUNS && (*number > INT_MAX || *number != round(*number))))
		return complain(reader->error, row->line, "the %s '%.40s' is out of range",
				column_names[column], field);
	return true;
}

/* A wrong unit is also the sign of a row that is cut short, or whose fields have shifted. */
static bool check_shape(const struct reader *reader, const struct row *row, int metric)
{
	const char *unit = field_at(row, reader->place[UNIT]);
	const char *next = field_at(row, reader->place[VALUE] + 1);

	if (reader->separator == ',' && row->nr_fields > reader->header_fields && *next &&
	    !next[strspn(next, DIGITS)])
		return complain(reader->error, row->line,
				"a comma splits the value of %s; write it with a point",
				metrics[metric].name);
	if (reader->place[UNIT] >= row->nr_fields && reader->place[VALUE] == row->nr_fields - 1)
		return complain(reader->error, row->line, "the row is cut short");
	if (reader->place[UNIT] >= 0 && strcasecmp(unit, metrics[metric].unit))
		return complain(reader->error, row->line, "the unit of %s is '%s', not '%.40s'",
				metrics[metric].name, metrics[metric].unit, unit);
	return true;
}

static bool read_figure(const struct reader *reader, const struct row *row, int metric)
{
	const char *failure = field_at(row, reader->place[FAILURE]);
	struct figure *figure = &reader->baseline->of[metric];
	double runs = 0, outlier = 0;

	if (*failure)
		return complain(reader->error, row->line,
				"this is the report of a command that failed (%.40s); save one that succeeds",
				failure);
	if (!read_number(reader, row, VALUE, metric, &figure->value) ||
	    !read_number(reader, row, STDDEV, metric, &figure->stddev) ||
	    !read_number(reader, row, RUNS, metric, &runs) ||
	    !read_number(reader, row, OUTLIER, metric, &outlier))
		return false;
	figure->runs = runs;
	figure->outlier = outlier;
	reader->baseline->is_repeated |= !isnan(figure->stddev);
	return true;
}

static bool read_row(const struct reader *reader, const struct row *row)
{
	const char *name = field_at(row, reader->place[METRIC]);
	struct baseline *baseline = reader->baseline;
	int metric = metric_named(name);

	/* Skip the header, and any title above it. */
	if (metric < 0 && row->line <= reader->header_line &&
	    !is_figure(field_at(row, reader->place[VALUE])))
		return true;
	if (!strcasecmp(name, column_names[METRIC]))
		return complain(reader->error, row->line,
				"a second header; the file must hold one report");
	if (metric < 0)
		return complain(reader->error, row->line, "there is no metric '%.40s'",
				*name ? name : row->fields[0]);
	/* Refuse a report from -I: the mean of its ratios is not the whole run's ratio. */
	if (baseline->line[metric])
		return complain(reader->error, row->line, "%s is also on line %d%s",
				metrics[metric].name, baseline->line[metric],
				reader->place[TIME] < 0 ? "" :
				"; intervals do not add up to a whole run, so save a report without -I");

	baseline->line[metric] = row->line;
	baseline->metrics |= BIT_ULL(metric);
	if (strcasestr(field_at(row, reader->place[GROUP]), USER_ONLY_SUFFIX))
		baseline->user_only |= BIT_ULL(metric);
	return check_shape(reader, row, metric) && read_figure(reader, row, metric);
}

bool baseline_parse(struct baseline *baseline, char *text, size_t size, struct parse_error *error)
{
	struct reader reader = { baseline, error };

	*baseline = (struct baseline){};
	for (int metric = 0; metric < nr_metrics; metric++)
		baseline->of[metric] = (struct figure){ .value = NAN, .stddev = NAN };
	if (strlen(text) < size)
		return complain(error, 1,
				"a NUL byte; save the report as UTF-8 text, not as UTF-16");
	find_header(&reader, text);
	if (!reader.header_line)
		return complain(error, 1,
				"expected the header of a --csv report, with the columns 'metric' and 'value'");

	for (struct row row = { .line = 1 }; *text; row.line++) {
		char *line = take_line(&text);

		if (!line[strspn(line, " \t,;\"")] || *line == '#' ||
		    !strncmp(line + (*line == '"'), MESSAGE_PREFIX, strlen(MESSAGE_PREFIX)))
			continue;
		split(line, reader.separator, &row);
		if (!read_row(&reader, &row))
			return false;
	}
	return baseline->metrics ||
	       complain(error, reader.header_line, "no figures follow the header");
}

void baseline_check_scope(const struct baseline *baseline, const char *path,
			  const struct scope *scope)
{
	uint64_t in_common = scope->metrics & baseline->metrics;

	if (!in_common)
		errx(EXIT_USAGE, "%s has none of the metrics that this run would measure", path);
	while (in_common) {
		int metric = take_bit(&in_common);
		bool was_user_only = baseline->user_only & BIT_ULL(metric);

		if (was_user_only != scope_is_user_only(scope, metric))
			errx(EXIT_USAGE, "%s: line %d: %s was counted %s the kernel, unlike now",
			     path, baseline->line[metric], metrics[metric].name,
			     was_user_only ? "without" : "with");
	}
}

void baseline_load(struct baseline *baseline, const char *path)
{
	static char text[LARGEST_FILE + 1];
	FILE *file = fopen(path, "re");
	struct parse_error error;
	size_t size;

	if (!file)
		err(EXIT_USAGE, "cannot read %s", path);
	size = fread(text, 1, LARGEST_FILE, file);
	if (ferror(file))
		err(EXIT_USAGE, "cannot read %s", path);
	fclose(file);

	if (!baseline_parse(baseline, text, size, &error)) {
		/* The message quotes the file, so replace whatever a terminal might act on. */
		for (char *at = error.text; *at; at++)
			*at = *at >= ' ' && *at <= '~' ? *at : '?';
		errx(EXIT_USAGE, "%s: line %d: %s", path, error.line, error.text);
	}
	if (size == LARGEST_FILE)
		errx(EXIT_USAGE, "%s is too large to be a report", path);
}
