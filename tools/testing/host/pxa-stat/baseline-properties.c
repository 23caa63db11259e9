// SPDX-License-Identifier: GPL-2.0
/*
 * baseline-properties SEED ROUNDS. Of a random report, however an editor has saved it:
 * it reads as it was written; with one line spoilt, it is refused at that line; and with
 * random bytes changed, the reader stays within its memory and its figures are finite.
 */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "compare/compare.h"
#include "random.h"

#define FIELD_SIZE	48
#define LINE_SIZE	512
#define MOST_LINES	(4 * MASK_BITS)

enum { TIME, GROUP, METRIC, VALUE, UNIT, COUNTED, REMARK, STDDEV, NR_FIELDS };

struct truth {
	double value, stddev;
};

struct row {
	char field[NR_FIELDS][FIELD_SIZE];
	int metric;	/* -1 for the header */
	int line;	/* where save() put it */
};

struct example {
	struct row rows[MASK_BITS + 1];
	int nr_rows;
	bool has_time, has_stddev;
	struct truth truth[MASK_BITS];
};

static char text[MOST_LINES * LINE_SIZE];
static size_t size;
static long round_number;

static void expect(bool holds, const char *what)
{
	if (holds)
		return;
	fwrite(text, 1, size, stderr);
	errx(1, "round %ld: %s", round_number, what);
}

static void set_field(char *field, const char *value)
{
	snprintf(field, FIELD_SIZE, "%s", value);
}

/* Sixteenths are exact both in binary and in four decimals. */
static double invent_number(char *field, bool can_be_negative)
{
	double number = below(1 << below(30)) / 16.0 * (one_in(4) ? 100000 : 1);

	if (one_in(6)) {
		set_field(field, "n/a");
		return NAN;
	}
	if (can_be_negative && one_in(10))
		number = -number;
	sprintf(field, "%.4f", number);
	return number;
}

static void invent_row(struct example *example, int metric)
{
	struct row *row = &example->rows[example->nr_rows++];
	struct truth *truth = &example->truth[metric];

	*row = (struct row){ .field[TIME] = "0.250", .metric = metric };
	set_field(row->field[GROUP], metrics[metric].group);
	set_field(row->field[METRIC], metrics[metric].name);
	set_field(row->field[UNIT], metrics[metric].unit);
	truth->value = invent_number(row->field[VALUE], true);
	sprintf(row->field[COUNTED], "%g", below(401) / 4.0);
	set_field(row->field[REMARK], one_in(3) ? "slow, but; why" : "");
	if (example->has_stddev)
		truth->stddev = invent_number(row->field[STDDEV], false);
}

static void invent(struct example *example)
{
	int certain = below(nr_metrics), rarity = 1 + below(4);

	*example = (struct example){ .nr_rows = 1, .has_time = one_in(4), .has_stddev = one_in(2) };
	example->rows[0] = (struct row){
		{ "time", "group", "metric", "value", "unit", "counted", "remark", "stddev" }, -1
	};
	for (int metric = 0; metric < nr_metrics; metric++) {
		example->truth[metric] = (struct truth){ NAN, NAN };
		if (metric == certain || one_in(rarity))
			invent_row(example, metric);
	}
	for (int i = one_in(2) ? example->nr_rows - 1 : 0; i; i--) {
		int other = below(i + 1);
		struct row row = example->rows[i];

		example->rows[i] = example->rows[other];
		example->rows[other] = row;
	}
}

static void append(const char *part)
{
	size = stpcpy(text + size, part) - text;
}

static void append_cell(const char *cell, bool in_quotes)
{
	append(in_quotes ? "\"" : "");
	append(cell);
	append(in_quotes ? "\"" : "");
}

static void save(struct example *example)
{
	static const char *const fillers[] = {
		"", " \t", ",,,,", "pxa-stat: leaving out dram: be root, or lower it from 1 to 0",
	};
	const char *ending = one_in(2) ? "\n" : one_in(4) ? "\r" : "\r\n";
	const char *separator = one_in(2) ? "," : one_in(2) ? ";" : "\t";
	const char *padding = one_in(4) ? " " : "", *trailer = one_in(4) ? separator : "";
	bool in_quotes = one_in(4), has_commas = one_in(3), in_capitals = one_in(4);
	int line = 0;

	size = 0;
	append(one_in(3) ? "\xef\xbb\xbf" : "");
	if (one_in(4)) {
		append("Before the change");
		append(ending);
		line++;
	}
	for (int i = 0; i < example->nr_rows; i++) {
		for (int n = 0; n < 2 && one_in(8); n++, line++) {
			append(fillers[below(ARRAY_SIZE(fillers))]);
			append(ending);
		}
		for (int field = !example->has_time; field < STDDEV + example->has_stddev;
		     field++) {
			char cell[FIELD_SIZE];

			set_field(cell, example->rows[i].field[field]);
			for (char *at = cell; *at && in_capitals; at++)
				*at = toupper(*at);
			if (has_commas && strchr(cell, '.'))
				*strchr(cell, '.') = ',';
			append(field == !example->has_time ? "" : separator);
			append_cell(cell, in_quotes || strstr(cell, separator));
			append(padding);
		}
		append(trailer);
		example->rows[i].line = ++line;
		append(i + 1 < example->nr_rows || one_in(2) ? ending : "");
	}
}

/* From a block of just the right size, so that the sanitizer sees a step beyond it. */
static bool parse(struct baseline *baseline, struct parse_error *complaint)
{
	char *copy = allocated(calloc(size + 1, 1));
	bool is_good = baseline_parse(baseline, memcpy(copy, text, size), size, complaint);

	free(copy);
	return is_good;
}

static bool is_same(double a, double b)
{
	return a == b || (isnan(a) && isnan(b));
}

static void reads_as_written(struct example *example)
{
	struct parse_error complaint = {};
	struct baseline baseline;

	save(example);
	expect(parse(&baseline, &complaint), complaint.text);
	for (int metric = 0; metric < nr_metrics; metric++) {
		const struct truth *truth = &example->truth[metric];

		expect(is_same(baseline.of[metric].value, truth->value) &&
		       is_same(baseline.of[metric].stddev, truth->stddev), metrics[metric].name);
	}
}

static void refuses_a_spoilt_line(struct example example)
{
	static const struct {
		int field;
		const char *text;
	} faults[] = {
		{ VALUE, "" }, { VALUE, "1 234" }, { VALUE, "1.2.3" },
		{ VALUE, "nan" }, { VALUE, "inf" }, { VALUE, "1e999" }, { VALUE, "0x10" },
		{ VALUE, "12%" }, { VALUE, "-" }, { METRIC, "ipcs" }, { METRIC, "" },
		{ UNIT, "KiB/s" },
	};
	int victim = below(example.nr_rows), fault = below(ARRAY_SIZE(faults));
	struct parse_error complaint;
	struct baseline baseline;

	if (example.rows[victim].metric < 0)
		victim = (victim + 1) % example.nr_rows;
	if (one_in(10)) {
		example.rows[example.nr_rows] = example.rows[victim];
		victim = example.nr_rows++;
	} else {
		set_field(example.rows[victim].field[faults[fault].field], faults[fault].text);
	}
	save(&example);
	expect(!parse(&baseline, &complaint), "a spoilt line was accepted");
	expect(complaint.line == example.rows[victim].line, "the wrong line was blamed");
}

static void survives_noise(struct example *example)
{
	static const char awkward[] = ",\"\r\n\t -e.9";
	struct parse_error complaint;
	struct baseline baseline;

	save(example);
	for (int changes = 1 + below(4); changes; changes--)
		text[below(size)] = one_in(2) ? below(256) : awkward[below(sizeof(awkward))];
	if (one_in(4))
		size = below(size);

	if (!parse(&baseline, &complaint)) {
		expect(complaint.line >= 1 && complaint.line <= MOST_LINES, "no line was named");
		return;
	}
	expect(!memchr(text, '\0', size), "text after a NUL was passed over");
	for (int metric = 0; metric < nr_metrics; metric++)
		expect(!isinf(baseline.of[metric].value) && !(baseline.of[metric].stddev < 0),
		       "an impossible figure was accepted");
}

int main(int argc, char **argv)
{
	long rounds = start_rounds(argc, argv);
	static struct example example;

	for (; round_number < rounds; round_number++) {
		invent(&example);
		reads_as_written(&example);
		refuses_a_spoilt_line(example);
		survives_noise(&example);
	}
	printf("%ld\n", round_number);
	return 0;
}
