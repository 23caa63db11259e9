// SPDX-License-Identifier: GPL-2.0
/* Reads an earlier --csv report. What an editor does to one is accepted, and nothing else. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "baseline.h"
#include "metrics.h"

#define LARGEST_FILE	(256 << 10)
#define LARGEST_NUMBER	1e20
#define BYTE_ORDER_MARK	"\xef\xbb\xbf"
/* Our own messages share standard error with the report. */
#define MESSAGE_PREFIX	"pxa-stat: "

enum column { GROUP, METRIC, VALUE, UNIT, COUNTED, NR_REQUIRED, STDDEV = NR_REQUIRED, TIME };

static const char *const column_names[] = {
	"group", "metric", "value", "unit", "counted", "stddev", "time",
	"baseline", "change", "within_spread",
};

#define NR_COLUMNS	ARRAY_SIZE(column_names)

struct row {
	int line;
	int nr_fields;			/* may be more than are kept */
	char *fields[NR_COLUMNS];
};

struct reader {
	struct baseline *baseline;
	struct complaint *complaint;
	const struct row *header;
	int place[NR_COLUMNS];		/* of each column in a row, or -1 */
};

/* Returns false, for the caller to return. */
static __attribute__((format(printf, 3, 4)))
bool complain(struct complaint *complaint, int line, const char *format, ...)
{
	va_list arguments;

	complaint->line = line;
	va_start(arguments, format);
	vsnprintf(complaint->text, sizeof(complaint->text), format, arguments);
	va_end(arguments);
	return false;
}

/* No field of ours holds a comma or a quote, so a quote can only go round a whole field. */
static char *trim(char *field)
{
	size_t length;

	field += strspn(field, " \t");
	length = strlen(field);
	while (length && strchr(" \t", field[length - 1]))
		length--;
	if (length >= 2 && field[0] == '"' && field[length - 1] == '"') {
		field++;
		length -= 2;
	}
	field[length] = '\0';
	return field;
}

/* Returns false if the line has nothing for us. */
static bool split_line(char *line, struct row *row)
{
	bool is_blank = true;

	/* Sorting the rows takes the mark along. */
	if (!strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
		line += strlen(BYTE_ORDER_MARK);
	if (!strncmp(line + (*line == '"'), MESSAGE_PREFIX, strlen(MESSAGE_PREFIX)))
		return false;

	for (row->nr_fields = 0; line; row->nr_fields++) {
		char *field = trim(strsep(&line, ","));

		if (row->nr_fields < NR_COLUMNS)
			row->fields[row->nr_fields] = field;
		is_blank &= !*field;
	}
	return !is_blank;
}

/* Ends the line at *@at, and moves on past its LF, CRLF or CR. */
static char *take_line(char **at)
{
	char *line = *at, *end = line + strcspn(line, "\r\n");

	*at = end + (end[0] == '\r' && end[1] == '\n' ? 2 : !!*end);
	*end = '\0';
	return line;
}

static bool is_header(const struct row *row)
{
	for (int i = 0; i < row->nr_fields && i < NR_COLUMNS; i++)
		if (!strcmp(row->fields[i], column_names[METRIC]))
			return true;
	return false;
}

static bool read_header(struct reader *reader, const struct row *row)
{
	if (row->nr_fields > NR_COLUMNS)
		return complain(reader->complaint, row->line, "the header has too many columns");
	memset(reader->place, -1, sizeof(reader->place));
	for (int i = 0; i < row->nr_fields; i++) {
		int column = 0;

		while (column < NR_COLUMNS && strcmp(column_names[column], row->fields[i]))
			column++;
		if (column == NR_COLUMNS || reader->place[column] >= 0)
			return complain(reader->complaint, row->line,
					"the column '%.40s' is unknown or repeated",
					row->fields[i]);
		reader->place[column] = i;
	}
	for (int column = 0; column < NR_REQUIRED; column++)
		if (reader->place[column] < 0)
			return complain(reader->complaint, row->line,
					"the header lacks the column '%s'", column_names[column]);
	reader->header = row;
	return true;
}

static const char *field_of(const struct reader *reader, const struct row *row, enum column column)
{
	return reader->place[column] < 0 ? "n/a" : row->fields[reader->place[column]];
}

static bool read_number(const struct reader *reader, const struct row *row, enum column column,
			double least, double most, double *number)
{
	const char *field = field_of(reader, row, column);
	char *end;

	if (!strcmp(field, "n/a")) {
		*number = NAN;
		return true;
	}
	*number = strtod(field, &end);
	if (end == field || *end || field[strspn(field, "0123456789.+-eE")])
		return complain(reader->complaint, row->line,
				"the %s '%.40s' is neither a plain number nor n/a",
				column_names[column], field);
	if (*number < least || *number > most)
		return complain(reader->complaint, row->line, "the %s '%.40s' is out of range",
				column_names[column], field);
	return true;
}

static bool read_labels(const struct reader *reader, const struct row *row, int metric)
{
	const char *group = field_of(reader, row, GROUP), *unit = field_of(reader, row, UNIT);
	size_t length = strlen(metrics[metric].group);

	if (strncmp(group, metrics[metric].group, length) ||
	    (group[length] && strcmp(group + length, USER_ONLY_SUFFIX)))
		return complain(reader->complaint, row->line, "%s is in the group %s, not '%.40s'",
				metrics[metric].name, metrics[metric].group, group);
	if (strcmp(unit, metrics[metric].unit))
		return complain(reader->complaint, row->line, "the unit of %s is '%s', not '%.40s'",
				metrics[metric].name, metrics[metric].unit, unit);
	if (group[length])
		reader->baseline->user_only |= BIT_ULL(metric);
	return true;
}

static bool read_row(const struct reader *reader, const struct row *row)
{
	struct baseline *baseline = reader->baseline;
	struct figure *figure;
	double time;
	int metric;

	if (is_header(row))
		return complain(reader->complaint, row->line,
				"a second header; the file must hold one report");
	if (row->nr_fields != reader->header->nr_fields)
		return complain(reader->complaint, row->line,
				"expected %d fields with commas between them, but found %d",
				reader->header->nr_fields, row->nr_fields);
	metric = metric_named(field_of(reader, row, METRIC));
	if (metric < 0)
		return complain(reader->complaint, row->line, "there is no metric '%.40s'",
				field_of(reader, row, METRIC));
	/* The mean of the intervals' ratios is not the ratio for the whole run. */
	if (baseline->line[metric])
		return complain(reader->complaint, row->line, "%s is also on line %d%s",
				metrics[metric].name, baseline->line[metric],
				reader->place[TIME] < 0 ? "" :
				"; intervals do not add up to a whole run, so save a report without -I");

	baseline->line[metric] = row->line;
	figure = &baseline->of[metric];
	return read_labels(reader, row, metric) &&
	       read_number(reader, row, VALUE, -LARGEST_NUMBER, LARGEST_NUMBER, &figure->value) &&
	       read_number(reader, row, COUNTED, 0, 100, &figure->counted) &&
	       read_number(reader, row, STDDEV, 0, LARGEST_NUMBER, &figure->stddev) &&
	       read_number(reader, row, TIME, 0, LARGEST_NUMBER, &time);
}

/* The header can be anywhere, since sorting the file moves it. */
static bool read_rows(struct reader *reader, const struct row *rows, int nr_rows)
{
	int header = 0;

	while (header < nr_rows && !is_header(&rows[header]))
		header++;
	if (header == nr_rows)
		return complain(reader->complaint, nr_rows ? rows[0].line : 1,
				"expected the header 'group,metric,value,unit,counted' of a --csv report, commas and all");
	if (!read_header(reader, &rows[header]))
		return false;
	if (nr_rows == 1)
		return complain(reader->complaint, rows[0].line, "no figures follow the header");

	for (int i = 0; i < nr_rows; i++)
		if (i != header && !read_row(reader, &rows[i]))
			return false;
	return true;
}

bool baseline_parse(struct baseline *baseline, char *text, size_t size,
		    struct complaint *complaint)
{
	struct reader reader = { baseline, complaint };
	bool has_nul = strlen(text) < size, is_good;
	struct row *rows = NULL, row = {};
	int nr_rows = 0;

	*baseline = (struct baseline){};
	for (int metric = 0; metric < nr_metrics; metric++)
		baseline->of[metric] = (struct figure){ .value = NAN, .stddev = NAN };

	while (*text) {
		row.line++;
		if (!split_line(take_line(&text), &row))
			continue;
		if (nr_rows % MASK_BITS == 0)
			rows = allocated(realloc(rows, (nr_rows + MASK_BITS) * sizeof(*rows)));
		rows[nr_rows++] = row;
	}
	if (has_nul)
		is_good = complain(complaint, row.line ?: 1,
				   "a NUL byte; save the report as UTF-8 text, not as UTF-16");
	else
		is_good = read_rows(&reader, rows, nr_rows);
	free(rows);
	return is_good;
}

void baseline_check_scope(const struct baseline *baseline, const char *path,
			  const struct scope *scope)
{
	bool any_in_common = false;

	for (uint64_t left = scope->metrics; left;) {
		int metric = take_bit(&left);
		bool was_user_only = baseline->user_only & BIT_ULL(metric);

		if (!baseline->line[metric])
			continue;
		if (was_user_only != scope_is_user_only(scope, metric))
			errx(EXIT_USAGE, "%s: line %d: %s was counted %s the kernel, unlike now",
			     path, baseline->line[metric], metrics[metric].name,
			     was_user_only ? "without" : "with");
		any_in_common = true;
	}
	if (!any_in_common)
		errx(EXIT_USAGE, "%s has none of the metrics that this run would measure", path);
}

void baseline_load(struct baseline *baseline, const char *path)
{
	static char text[LARGEST_FILE + 1];
	FILE *file = fopen(path, "re");
	struct complaint complaint;
	size_t size;

	if (!file)
		err(EXIT_USAGE, "cannot read %s", path);
	size = fread(text, 1, LARGEST_FILE, file);
	if (ferror(file))
		err(EXIT_USAGE, "cannot read %s", path);
	fclose(file);

	if (!baseline_parse(baseline, text, size, &complaint)) {
		/* It quotes the file, which may hold anything. */
		for (char *at = complaint.text; *at; at++)
			*at = *at >= ' ' && *at <= '~' ? *at : '?';
		errx(EXIT_USAGE, "%s: line %d: %s", path, complaint.line, complaint.text);
	}
	if (size == LARGEST_FILE)
		errx(EXIT_USAGE, "%s is too large to be a report", path);
}
