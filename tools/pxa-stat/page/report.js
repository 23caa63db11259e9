// SPDX-License-Identifier: GPL-2.0
// The report that print/page-data.c has put into the page, and what the other scripts share.
// A name from the measured program reaches the page only as a text node, and never as markup.
/* exported report, samples, byId, element, addTo, largestFirst, formatShare, formatTime,
   describeCause, showTooltipOn */
"use strict";

/**
 * @typedef {{sentence: string, literal: ?string}} Note
 * @typedef {{share: number, name: ?string, text: string}} Site
 * @typedef {Site & {callers: Site[]}} Hotspot
 * @typedef {{name: string, isStall: boolean, description: string, advice: string, next: ?string,
 *	sites: Hotspot[]}} Answer
 * @typedef {{name: string, value: string, margin: string, unit: string, meaning: string}} Metric
 * @typedef {Map<string, number>} ByCause seconds
 *
 * @typedef {object} PageData
 * @property {number} seconds
 * @property {number} sampleCount as many samples of equal weight would tell as much
 * @property {boolean} userOnly
 * @property {string} command
 * @property {string} chip
 * @property {string} totals
 * @property {?string} allClear
 * @property {Note[]} warnings
 * @property {Note[]} caveats
 * @property {Note[]} unknowns
 * @property {{label: string, share: number, isPart: boolean}[]} chart
 * @property {Answer[]} answers
 * @property {{name: string, meaning: string, isStall: boolean}[]} causes
 * @property {{name: string, count: number, share: number, isBound: boolean}[]} programs
 * @property {Metric[]} metrics
 * @property {[string, number][]} labels a frame's name, and 1 if it is the kernel's
 * @property {[number, number][]} nodes a frame's parent, or -1, and its label
 * @property {[number, number, ?number, string, string?, string?][]} samples its node, its weight
 *	and its end in microseconds, its cause, and the user's line and function
 */

/** @param {string} id */
function byId(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {PageData} */
const report = JSON.parse(byId("data").textContent || "");

const samples = report.samples.map(([node, weight, end, cause, line, owner]) =>
	({node, seconds: weight / 1e6, end: end === null ? null : end / 1e6, cause, line, owner}));

/**
 * @param {string} tag
 * @param {{class?: string, cause?: string}} marks
 * @param {...(Node | string)} children
 */
function element(tag, marks, ...children) {
	const made = document.createElement(tag);

	if (marks.class)
		made.className = marks.class;
	if (marks.cause)
		made.dataset.cause = marks.cause;
	made.append(...children);
	return made;
}

/**
 * @param {ByCause} totals
 * @param {string} cause
 * @param {number} seconds
 */
function addTo(totals, cause, seconds) {
	totals.set(cause, (totals.get(cause) || 0) + seconds);
}

/** @param {ByCause} totals */
function largestFirst(totals) {
	return [...totals].sort((a, b) => b[1] - a[1]);
}

/**
 * Samples support no decimals.
 * @param {number} part
 */
function formatShare(part) {
	return part < 0.01 ? "under 1%" : `${Math.min(Math.round(100 * part), 100)}%`;
}

/**
 * @param {number} seconds
 * @param {number} digits
 */
function formatTime(seconds, digits = 2) {
	const [scale, unit] = seconds >= 1 || !seconds ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];

	return `${Number((seconds * scale).toPrecision(digits))} ${unit}`;
}

/**
 * No sample shows a stall, so its colour is that of all the code that is blamed for it.
 * @param {string} name
 */
function describeCause(name) {
	const cause = report.causes.find(each => each.name === name);

	if (cause)
		return cause.isStall ? `code with ${name} stalls` : name;
	return name === "running" ? "other code" : name;
}

/**
 * @param {HTMLElement} target
 * @param {() => (Node | string)[]} getLines
 */
function showTooltipOn(target, getLines) {
	const tooltip = byId("tooltip");
	const show = (/** @type {number} */ x, /** @type {number} */ y) => {
		tooltip.replaceChildren(...getLines().map(line => element("div", {}, line)));
		tooltip.hidden = false;
		tooltip.style.left = "0";
		const {width, height} = tooltip.getBoundingClientRect();
		const room = document.documentElement;

		tooltip.style.left = `${Math.max(Math.min(x + 12, room.clientWidth - width - 8), 0)}px`;
		tooltip.style.top = `${y + 18 + height < room.clientHeight ? y + 18 : y - height - 12}px`;
	};

	target.onmousemove = event => show(event.clientX, event.clientY);
	target.onfocus = () => {
		const box = target.getBoundingClientRect();

		show(box.left, box.top + box.height / 2);
	};
	target.onmouseleave = target.onblur = () => {
		tooltip.hidden = true;
	};
}

addEventListener("scroll", () => {
	byId("tooltip").hidden = true;
});
