// SPDX-License-Identifier: GPL-2.0
// The causes over the run, as a row of stacked columns.
/* global report, samples, byId, element, addTo, largestFirst, formatShare, formatTime,
   describeCause, showTooltipOn */
/* exported drawTimeline */
"use strict";

const SAMPLES_PER_COLUMN = 10;
const FEWEST_COLUMNS = 8;
const MOST_COLUMNS = 100;

/** @param {string} cause */
function isWait(cause) {
	return cause.startsWith("waiting") || cause === "idle";
}

/**
 * A sample stands for the time that led up to it.
 * @param {number} count
 */
function fillColumns(count) {
	const length = report.seconds / count;
	/** @type {ByCause[]} */
	const columns = Array.from({length: count}, () => new Map());

	for (const {seconds, end, cause} of samples) {
		if (end === null)
			continue;
		for (let i = Math.max(Math.floor((end - seconds) / length), 0); i < count && i * length < end; i++)
			addTo(columns[i], cause, Math.min(end, (i + 1) * length) - Math.max(end - seconds, i * length));
	}
	return columns;
}

/**
 * The waits are exact, and the samples only divide the rest of a column. If much of the waiting
 * has no time of its own, what the samples leave of a column goes to that.
 * @param {ByCause} column
 * @param {number} length
 * @param {?string} untimed
 */
function fitColumn(column, length, untimed) {
	let waiting = 0, running = 0;

	for (const [cause, seconds] of column) {
		if (isWait(cause))
			waiting += seconds;
		else
			running += seconds;
	}
	const rest = Math.max(length - waiting, 0), fitted = untimed ? Math.min(running, rest) : rest;

	for (const [cause, seconds] of column)
		column.set(cause, seconds * (isWait(cause) ? Math.min(length / waiting, 1) : fitted / running));
	if (untimed)
		column.set(untimed, rest - fitted);
}

/**
 * @param {ByCause} column
 * @param {string[]} order the causes, from the bottom up
 * @param {number} start
 * @param {number} length
 */
function drawColumn(column, order, start, length) {
	const drawn = element("div", {}, ...order.filter(cause => column.get(cause)).map(cause => {
		const part = element("div", {cause});

		part.style.height = `${100 * (column.get(cause) || 0) / length}%`;
		return part;
	}));

	showTooltipOn(drawn, () => [
		element("b", {}, `${formatTime(start, 3)} to ${formatTime(start + length, 3)}`),
		...largestFirst(column).filter(([, seconds]) => seconds >= length / 100)
			.map(([cause, seconds]) => `${describeCause(cause)} ${formatShare(seconds / length)}`),
	]);
	return drawn;
}

// The marks are at 1, 2 or 5 times a power of ten, and the last leaves room for its text.
function drawAxis() {
	const power = 10 ** Math.floor(Math.log10(report.seconds / 6));
	const step = power * ([1, 2, 5].find(factor => report.seconds / (factor * power) <= 6) || 10);
	const marks = [];

	for (let time = 0; time < 0.87 * report.seconds; time += step) {
		const mark = element("span", {}, formatTime(time, 3));

		mark.style.left = `${100 * time / report.seconds}%`;
		marks.push(mark);
	}
	byId("axis").replaceChildren(...marks);
}

function drawTimeline() {
	/** @type {ByCause} */
	const totals = new Map();

	for (const {cause, seconds} of samples)
		addTo(totals, cause, seconds);
	const order = largestFirst(totals).map(([cause]) => cause).sort((a, b) => +isWait(a) - +isWait(b));
	const untimed = samples.find(({end, cause, seconds}) =>
		end === null && isWait(cause) && seconds > report.seconds / 20);
	const waited = largestFirst(totals).reduce((sum, [cause, seconds]) => sum + (isWait(cause) ? seconds : 0), 0);
	// The samples lie closer together where the program runs than over the whole run.
	const wanted = report.sampleCount / SAMPLES_PER_COLUMN / Math.max(1 - waited / report.seconds, 0.01);
	const count = Math.round(Math.min(Math.max(wanted, FEWEST_COLUMNS), MOST_COLUMNS));
	const length = report.seconds / count;

	byId("timeline").replaceChildren(...fillColumns(count).map((column, i) => {
		fitColumn(column, length, untimed ? untimed.cause : null);
		return drawColumn(column, order, i * length, length);
	}));
	drawAxis();
}
