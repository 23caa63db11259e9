// SPDX-License-Identifier: GPL-2.0
// Fills in the page's text and tables, and has the two graphs drawn.
/* global report, samples, byId, element, addTo, largestFirst, formatShare, drawFlameGraph,
   findInFlameGraph, drawTimeline */
"use strict";

const MOST_ROWS = 15;
/** @type {Record<string, string>} */
const CHIPS = {pxa168: "PXA168", pxa910: "PXA910", kirkwood: "Kirkwood"};

/**
 * @param {string} id
 * @param {Note[]} notes
 */
function drawNotes(id, notes) {
	byId(id).replaceChildren(...notes.map(({sentence, literal}) =>
		element("li", {}, sentence, " ", element("code", {}, literal || ""))));
	byId(id).hidden = !notes.length;
}

/**
 * @param {(Node | string)[]} label
 * @param {string} share
 * @param {[string, number][]} parts each cause, with its part of a full bar
 */
function barRow(label, share, parts) {
	const bar = element("div", {class: "bar"}, ...parts.map(([cause, part]) => {
		const piece = element("div", {cause});

		piece.style.width = `${100 * part}%`;
		return piece;
	}));

	return element("tr", {}, element("td", {}, ...label), element("td", {class: "share"}, share),
		element("td", {}, bar));
}

function drawChart() {
	for (const {label, share, isPart} of report.chart) {
		const row = barRow([label], `${share}%`, [[label, share / 100]]);

		row.classList.toggle("part", isPart);
		byId("chart").append(row);
	}
}

/** @param {Site} site */
function drawSite({name, text}) {
	const drawn = element(name ? "button" : "span", {class: "site"}, element("code", {}, text));

	if (name) {
		drawn.title = "Find it in the flame graph";
		drawn.onclick = () => findInFlameGraph(name);
	}
	return drawn;
}

/**
 * @param {Hotspot} hotspot
 * @param {boolean} isStall
 */
function drawHotspot(hotspot, isStall) {
	const callers = hotspot.callers.flatMap((caller, i) =>
		[i ? ", " : "called by ", drawSite(caller), hotspot.callers.length > 1 ? ` ${caller.share}%` : ""]);

	return element("li", {}, `${hotspot.share}% ${isStall ? "or more in" : "from"} `, drawSite(hotspot),
		element("div", {class: "callers"}, ...callers));
}

function drawAnswers() {
	for (const answer of report.answers) {
		byId("answers").append(element("div", {class: "answer", cause: answer.name},
			element("h3", {}, element("b", {}, answer.name), `: ${answer.description.replace("+-", "±")}`),
			element("ul", {}, ...answer.sites.map(site => drawHotspot(site, answer.isStall))),
			element("p", {}, answer.advice),
			element("code", {}, answer === report.answers.find(each => each.next) && answer.next || "")));
	}
	if (!report.answers.length)
		byId("answers").append(report.allClear || "No cause was found, but not all could be measured.");
}

function drawLines() {
	/** @type {Map<string, {line: string, owner: string, seconds: number, byCause: ByCause}>} */
	const lines = new Map();

	for (const {line, owner, seconds, cause} of samples) {
		if (!line)
			continue;
		const key = JSON.stringify([line, owner]);
		const entry = lines.get(key) || {line, owner: owner || "", seconds: 0, byCause: new Map()};

		entry.seconds += seconds;
		addTo(entry.byCause, cause, seconds);
		lines.set(key, entry);
	}
	const hottest = [...lines.values()].filter(entry => entry.seconds >= report.seconds / 100)
		.sort((a, b) => b.seconds - a.seconds).slice(0, MOST_ROWS);

	for (const {line, owner, seconds, byCause} of hottest) {
		const label = [element("code", {}, line), " in ", drawSite({share: 0, name: owner, text: owner})];

		byId("lines").append(barRow(label, formatShare(seconds / report.seconds),
			largestFirst(byCause).map(([cause, part]) => [cause, part / report.seconds])));
	}
	if (!hottest.length)
		byId("lines-help").textContent = lines.size ? "No line takes as much as 1% of the time." :
			"No source line is known. Build the program with -g, or install its debug package.";
}

function drawPrograms() {
	for (const {name, count, share, isBound} of report.programs.slice(0, MOST_ROWS)) {
		byId("programs").append(barRow([element("code", {}, name), count > 1 ? ` (${count} processes)` : ""],
			`${isBound ? "<" : ""}${share}%`, [["running", isBound ? 0 : share / 100]]));
	}
}

function drawMetrics() {
	byId("metrics").append(element("tbody", {}, ...report.metrics.map(metric => {
		const unit = metric.value === "n/a" || metric.unit === "events" ? "" : metric.unit;

		return element("tr", {}, element("td", {}, element("code", {}, metric.name)),
			element("td", {}, `${metric.value}${unit === "%" ? "" : " "}${unit}`),
			element("td", {}, metric.margin && `±${metric.margin}`), element("td", {}, metric.meaning));
	})));
}

document.title = report.command.slice(0, 100);
byId("command").textContent = report.command;
byId("totals").textContent = `${CHIPS[report.chip] || "Unknown chip"}: ${report.totals}`;
drawNotes("warnings", report.warnings);
drawNotes("caveats", [...report.caveats, ...report.unknowns]);
drawChart();
drawAnswers();
drawLines();
drawPrograms();
drawMetrics();
drawTimeline();
drawFlameGraph();
