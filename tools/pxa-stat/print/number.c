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

static bool has_unit(int metric, const char *unit)
{
	return !strcmp(metrics[metric].unit, unit);
}

struct number precise(int metric, double value)
{
	return with_decimals(value, metric_is_count(metric) ? 0 : has_unit(metric, "s") ? 6 : 4);
}

struct number readable(int metric, double value)
{
	if (metric_is_count(metric))
		return with_decimals(value, 0);
	return with_decimals(value, metric_is_share(metric) ? 1 : has_unit(metric, "s") ? 4 : 2);
}

struct number with_prefix(double count)
{
	static const char *const prefixes[] = { "", " k", " M", " G", " T", " P" };
	struct number number;
	int power = 0;

	for (; count >= 999.5 && power < ARRAY_SIZE(prefixes) - 1; power++)
		count /= 1000;
	number = with_decimals(count, !power || count >= 99.95 ? 0 : count >= 9.995 ? 1 : 2);
	strcat(number.text, prefixes[power]);
	return number;
}
