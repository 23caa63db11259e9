// SPDX-License-Identifier: GPL-2.0
// The flame graph, with its legend, its zoom and its search.
/* global report, samples, byId, element, addTo, largestFirst, formatShare, formatTime,
   describeCause, showTooltipOn */
/* exported drawFlameGraph, findInFlameGraph */
"use strict";

/**
 * @typedef {{name: string, inKernel: boolean, parent: ?Frame, children: Frame[], depth: number,
 *	seconds: number, self: number, byCause: ByCause}} Frame
 */

// In pixels. A narrower box is not drawn, and one that is too narrow to read has no text.
const NARROWEST_BOX = 1.5;
const NARROWEST_TEXT = 26;
// Thin, deep stacks would make the graph very tall, so it ends soon after its last wide box.
const LEAST_ROW_SHARE = 0.03;
const SPARE_ROWS = 3;

/**
 * @param {string} name
 * @param {boolean} inKernel
 * @param {?Frame} parent
 */
function newFrame(name, inKernel, parent) {
	/** @type {Frame} */
	const frame = {
		name, inKernel, parent, children: [], depth: parent ? parent.depth + 1 : 0,
		seconds: 0, self: 0, byCause: new Map(),
	};

	if (parent)
		parent.children.push(frame);
	return frame;
}

function buildTree() {
	const all = newFrame("all", false, null);
	/** @type {Frame[]} */
	const frames = [];

	for (const [parent, label] of report.nodes)
		frames.push(newFrame(report.labels[label][0], !!report.labels[label][1], frames[parent] || all));
	for (const {node, seconds, cause} of samples) {
		frames[node].self += seconds;
		for (let /** @type {?Frame} */ frame = frames[node]; frame; frame = frame.parent) {
			frame.seconds += seconds;
			addTo(frame.byCause, cause, seconds);
		}
	}
	for (const frame of [all, ...frames])
		frame.children.sort((a, b) => b.seconds - a.seconds);
	return all;
}

const root = buildTree();
const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
let zoomed = root;

/**
 * A box has the colour of the cause that takes most of its time.
 * @param {Frame} frame
 */
function mainCause(frame) {
	const [largest] = largestFirst(frame.byCause);

	return largest && largest[1] > frame.seconds / 2 ? largest[0] : "mixed";
}

/** @param {Frame} frame */
function isMatch(frame) {
	const wanted = searchBox.value.trim().toLowerCase();

	return !!wanted && frame !== root && frame.name.toLowerCase().includes(wanted);
}

/**
 * A match below another one is already in that one's time.
 * @param {Frame} frame
 * @returns {number}
 */
function matchedSeconds(frame) {
	return isMatch(frame) ? frame.seconds : frame.children.reduce((sum, child) => sum + matchedSeconds(child), 0);
}

/** @param {Frame} frame */
function describeFrame(frame) {
	const causes = largestFirst(frame.byCause).slice(0, 4)
		.map(([cause, seconds]) => `${describeCause(cause)} ${formatShare(seconds / frame.seconds)}`);

	return [
		element("b", {}, element("code", {}, frame.name), frame.inKernel ? " (kernel)" : ""),
		`${formatShare(frame.seconds / root.seconds)} of the elapsed time, about ${formatTime(frame.seconds)}`,
		`Of that: ${causes.join(", ")}`,
	];
}

/**
 * @param {Frame} frame
 * @param {number} left
 * @param {number} width both as parts of the graph's width
 * @param {number} pixels
 */
function drawBox(frame, left, width, pixels) {
	const hasText = width * pixels >= NARROWEST_TEXT;
	const box = element("button", {class: "frame", cause: mainCause(frame)}, hasText ? frame.name : "");

	box.classList.toggle("kernel", frame.inKernel);
	box.classList.toggle("ancestor", frame.depth < zoomed.depth);
	box.classList.toggle("match", isMatch(frame));
	box.setAttribute("aria-label", frame.name);
	box.tabIndex = hasText ? 0 : -1;
	box.style.left = `${100 * left}%`;
	box.style.width = `${100 * width}%`;
	box.style.top = `calc(${frame.depth} * var(--row))`;
	box.onclick = () => zoomTo(frame);
	showTooltipOn(box, () => describeFrame(frame));
	return box;
}

function drawBoxes() {
	const graph = byId("flame"), pixels = graph.clientWidth;
	/** @type {HTMLElement[]} */
	const boxes = [];
	let deepest = 0, lastWanted = 0;
	const descend = (/** @type {Frame} */ frame, /** @type {number} */ left) => {
		const width = frame.seconds / zoomed.seconds;

		if (!(width * pixels >= NARROWEST_BOX))
			return;
		boxes.push(drawBox(frame, left, width, pixels));
		deepest = Math.max(deepest, frame.depth);
		if (width >= LEAST_ROW_SHARE || isMatch(frame))
			lastWanted = Math.max(lastWanted, frame.depth);
		for (const child of frame.children) {
			descend(child, left);
			left += child.seconds / zoomed.seconds;
		}
	};

	for (let frame = zoomed.parent; frame; frame = frame.parent)
		boxes.unshift(drawBox(frame, 0, 1, pixels));
	descend(zoomed, 0);
	graph.replaceChildren(...boxes);
	graph.style.height = `calc(${Math.min(deepest, lastWanted + SPARE_ROWS) + 1} * var(--row))`;
}

/** @param {Frame} frame */
function zoomTo(frame) {
	zoomed = frame;
	byId("reset").toggleAttribute("disabled", frame === root);
	drawBoxes();
	// The box that was clicked is gone. Its successor takes the focus, and so shows its tooltip.
	const box = byId("flame").children[frame.depth];

	if (box instanceof HTMLElement)
		box.focus({preventScroll: true});
}

function search() {
	const isSearching = !!searchBox.value.trim(), seconds = matchedSeconds(root);

	byId("flame").classList.toggle("searching", isSearching);
	byId("matched").textContent = !isSearching ? "" :
		seconds ? `The matches take ${formatShare(seconds / root.seconds)} of the elapsed time.` : "No match.";
	drawBoxes();
}

/** @param {string} name */
function findInFlameGraph(name) {
	searchBox.value = name;
	zoomTo(root);
	search();
	searchBox.scrollIntoView();
}

function drawLegend() {
	const legend = byId("legend");
	const entries = largestFirst(root.byCause).map(([cause, seconds]) => {
		const part = seconds / root.seconds;
		const entry = element("li", {cause}, describeCause(cause), part < 0.01 ? "" : ` ${formatShare(part)}`);
		const known = report.causes.find(each => each.name === cause);

		if (known)
			entry.title = `Cycles ${known.meaning}`;
		return entry;
	});

	legend.replaceChildren(...entries, element("li", {cause: "mixed"}, "several of these"));
	legend.hidden = false;
}

function drawFlameGraph() {
	byId("user-only").hidden = !report.userOnly;
	byId("reset").onclick = () => zoomTo(root);
	searchBox.oninput = search;
	addEventListener("resize", drawBoxes);
	addEventListener("keydown", event => {
		if (event.key === "Escape")
			zoomTo(root);
	});
	drawLegend();
	search();
}
