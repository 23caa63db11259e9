// SPDX-License-Identifier: GPL-2.0
/* Numbers as text. We never call setlocale(), so the decimal mark is always a point. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "print.h"

struct number with_decimals(double value, int decimals)
{
	struct number number = { "n/a" };
	char *text = number.text;

	if (isnan(value))
		return number;
	snprintf(text, sizeof(number.text), "%.*f", decimals, value);
	/* No "-0.0" from rounding. */
	if (text[0] == '-' && !text[strspn(text, "-0.")])
		memmove(text, text + 1, strlen(text));
	return number;
}

struct number shortest(double value, int decimals)
{
	struct number number = with_decimals(value, decimals);
	char *last = number.text + strlen(number.text) - 1;

	if (!strchr(number.text, '.'))
		return number;
	while (*last == '0')
		*last-- = '\0';
	if (*last == '.')
		*last = '\0';
	return number;
}

struct number precise(int metric, double value)
{
	return with_decimals(value, metric_decimals(metric));
}

int decimals_for(double margin)
{
	char text[16];

	/* printf() rounds before it chooses the exponent, so 0.96 counts as 1. */
	snprintf(text, sizeof(text), "%.0e", margin);
	return -atoi(strchr(text, 'e') + 1);
}

static double round_to(double value, int decimals)
{
	double scale = pow(10, decimals);

	return round(value * scale) / scale;
}

/* A negative number of @decimals rounds to tens, hundreds and so on. */
static struct number scaled(double value, int decimals, double size)
{
	static const char *const prefixes[] = { "", " k", " M", " G", " T", " P" };
	struct number number;
	int power = 0;

	value = round_to(value, decimals);
	for (size = round(round_to(size, decimals)); size >= (power ? 1000 : 10000) &&
	     power < ARRAY_SIZE(prefixes) - 1; power++) {
		size /= 1000;
		value /= 1000;
		decimals += 3;
	}
	number = with_decimals(value, decimals > 0 ? decimals : 0);
	strcat(number.text, prefixes[power]);
	return number;
}

/* A share is shown in whole percent. A count is whole too, but may round to tens or more. */
static int decimals_of_metric(int metric, double margin)
{
	int decimals = margin > 0 ? decimals_for(margin) : 0;

	return metric_is_share(metric) || (metric_is_count(metric) && decimals > 0) ? 0 : decimals;
}

bool is_resolved(double value, double margin)
{
	return round(value) > round(margin);
}

struct rounded rounded(int metric, struct figure figure)
{
	int decimals = decimals_of_metric(metric, figure.margin);
	double margin = round_to(figure.margin, decimals), bound = figure.value + figure.margin;
	struct rounded shown = { { "n/a" } };

	if (isnan(figure.value))
		return shown;
	shown.is_resolved = !margin || round_to(figure.value, decimals) > margin;
	if (shown.is_resolved) {
		shown.value = scaled(figure.value, decimals, figure.value);
		shown.margin = margin ? scaled(margin, decimals, margin) : shown.margin;
		return shown;
	}
	bound = ceil(bound * pow(10, decimals)) / pow(10, decimals);
	bound = metric_is_share(metric) ? fmin(bound, 100) : bound;
	snprintf(shown.value.text, sizeof(shown.value.text), "<%.40s",
		 scaled(bound, decimals, bound).text);
	return shown;
}

static struct number with_digits(double value, int digits, bool is_whole)
{
	int decimals = value > 0 ? digits - 1 - floor(log10(value)) : 0;

	return scaled(value, is_whole && decimals > 0 ? 0 : decimals, value);
}

struct number spread(int metric, double stddev)
{
	if (isnan(stddev))
		return with_decimals(NAN, 0);
	return with_digits(strtod(precise(metric, stddev).text, NULL), 2, metric_is_count(metric));
}

struct number with_prefix(double count)
{
	return with_digits(count, count < 10000 ? 4 : 3, true);
}
