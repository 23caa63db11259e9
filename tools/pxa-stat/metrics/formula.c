// SPDX-License-Identifier: GPL-2.0
/* The part of perf's metric language that our formulas use: + - * /, brackets and max(). */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "metrics.h"

struct parser {
	const char *at;
	const struct operands *operands;
	struct uses *uses;
};

static double sum(struct parser *parser);

static void malformed(const struct parser *parser)
{
	errx(EXIT_TROUBLE, "a built-in formula has a mistake at '%s'", parser->at);
}

static bool skip(struct parser *parser, char symbol)
{
	while (*parser->at == ' ')
		parser->at++;
	if (*parser->at != symbol)
		return false;
	parser->at++;
	return true;
}

static double sum_up_to(struct parser *parser, char end)
{
	double value = sum(parser);

	if (!skip(parser, end))
		malformed(parser);
	return value;
}

static double evaluate(int metric, const struct operands *operands, struct uses *uses)
{
	struct parser parser = { metric_formula(metric), operands, uses };

	return sum_up_to(&parser, '\0');
}

static double value_of_name(struct parser *parser, const char *name)
{
	int event = event_named(name), metric;

	if (event >= 0) {
		parser->uses->events |= BIT_ULL(event);
		return parser->operands->count[event];
	}
	if (!strcmp(name, "duration_time"))
		return parser->operands->duration_time;
	if (!strcmp(name, "#waiting_time"))
		return parser->operands->waiting_time;
	if (!strcmp(name, "#dram_burst_mib"))
		return parser->operands->dram_burst_mib;
	if (!strcmp(name, "#alignment_traps"))
		return parser->operands->alignment_traps;
	metric = metric_named(name);
	if (metric < 0)
		malformed(parser);
	parser->uses->metrics |= BIT_ULL(metric);
	return evaluate(metric, parser->operands, parser->uses);
}

static double operand(struct parser *parser)
{
	char word[32];
	int length = 0;

	if (skip(parser, '('))
		return sum_up_to(parser, ')');

	while (!strchr(" ,()", *parser->at) && length < ARRAY_SIZE(word) - 1)
		word[length++] = *parser->at++;
	word[length] = '\0';

	if (isdigit((unsigned char)word[0]))
		return strtod(word, NULL);
	if (!strcmp(word, "max") && skip(parser, '(')) {
		double first = sum_up_to(parser, ','), second = sum_up_to(parser, ')');

		return first > second ? first : second;
	}
	return value_of_name(parser, word);
}

static double product(struct parser *parser)
{
	double value = operand(parser);

	for (;;) {
		if (skip(parser, '*')) {
			value *= operand(parser);
		} else if (skip(parser, '/')) {
			double divisor = operand(parser);

			value = divisor ? value / divisor : NAN;
		} else {
			return value;
		}
	}
}

static double sum(struct parser *parser)
{
	double value = product(parser);

	for (;;) {
		if (skip(parser, '+'))
			value += product(parser);
		else if (skip(parser, '-'))
			value -= product(parser);
		else
			return value;
	}
}

double formula_value(int metric, const struct operands *operands)
{
	struct uses unwanted = {};

	return evaluate(metric, operands, &unwanted) * (metric_is_share(metric) ? 100 : 1);
}

const struct uses *formula_uses(int metric)
{
	static const struct operands zeros;
	static struct uses uses[MASK_BITS];
	static uint64_t known;

	if (!(known & BIT_ULL(metric)))
		evaluate(metric, &zeros, &uses[metric]);
	known |= BIT_ULL(metric);
	return &uses[metric];
}

uint64_t metrics_using(uint64_t some_events)
{
	uint64_t found = 0;

	for (int metric = 0; metric < nr_metrics; metric++)
		if (formula_uses(metric)->events & some_events)
			found |= BIT_ULL(metric);
	return found;
}
