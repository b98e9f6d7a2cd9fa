// Charts, drawn as SVG. Each has a label in words for readers who cannot see it.

import { svg } from "./elements.js";
import { count, number, percent } from "./words.js";

/** About `wanted` round values from `low` to `high`. */
function ticks(low, high, wanted) {
  const rough = Math.max((high - low) / wanted, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const values = [];
  for (let value = Math.ceil(low / step) * step; value <= high; value += step) values.push(value);
  return values;
}

const scale = (low, high, from, to) => (value) =>
  high > low ? from + ((value - low) / (high - low)) * (to - from) : (from + to) / 2;

const PLOT = { left: 62, right: 510, top: 8, bottom: 180 };
const WIDE_PLOT = { left: 46, right: 950, top: 8, bottom: 110 };

function plot(frame, label, values, y, ...marks) {
  const grid = values.map((value) => [
    svg("line", { class: "grid", x1: frame.left, x2: frame.right, y1: y(value), y2: y(value) }),
    svg("text", { x: frame.left - 8, y: y(value) + 4, "text-anchor": "end" }, number(value)),
  ]);
  return svg("svg", { viewBox: `0 0 ${frame.right + 10} ${frame.bottom + 24}`, role: "img", "aria-label": label }, grid, marks);
}

const axisLabel = (x, text, frame = PLOT) => svg("text", { x, y: frame.bottom + 18, "text-anchor": "middle" }, text);

/** One line a chain. `chains` holds lists of `[iteration, perplexity]`. */
export function traceChart(chains) {
  const points = chains.flat();
  const values = points.map(([, value]) => value);
  const [low, high] = [Math.min(...values) * 0.95, Math.max(...values) * 1.02];
  const last = Math.max(...points.map(([iteration]) => iteration));
  const x = scale(0, last, PLOT.left, PLOT.right);
  const y = scale(low, high, PLOT.bottom, PLOT.top);
  return plot(
    PLOT,
    `Perplexity of ${count(chains.length, "chain")} over ${count(last, "iteration")}`,
    ticks(low, high, 5),
    y,
    ticks(0, last, 6).map((iteration) => axisLabel(x(iteration), number(iteration))),
    chains.map((chain) =>
      svg("polyline", { class: "trace", points: chain.map(([at, value]) => `${x(at)},${y(value)}`).join(" ") }),
    ),
  );
}

/** Mentions by confidence, in equal steps from 0 to 1. */
export function confidenceChart(counts) {
  const high = Math.max(...counts, 1) * 1.08;
  const x = scale(0, counts.length, PLOT.left, PLOT.right);
  const y = scale(0, high, PLOT.bottom, PLOT.top);
  const column = (mentions, step) => [
    svg("rect", { class: "column", x: x(step) + 2, width: x(1) - x(0) - 4, y: y(mentions), height: y(0) - y(mentions) }),
    mentions > 0 &&
      svg("text", { x: x(step + 0.5), y: y(mentions) - 4, "text-anchor": "middle" },
        mentions.toLocaleString("en", { notation: "compact" })),
  ];
  return plot(
    PLOT,
    `Mentions by confidence, from lowest to highest: ${counts.map(number).join("; ")}`,
    ticks(0, high, 5),
    y,
    ticks(0, counts.length, 5).map((step) => axisLabel(x(step), (step / counts.length).toFixed(1))),
    counts.map(column),
  );
}

/** `years` holds the number of works by year. */
export function yearsChart(years) {
  const entries = Object.entries(years).map(([year, works]) => [Number(year), works]);
  const [first, last] = [entries[0][0], entries.at(-1)[0]];
  const high = Math.max(...Object.values(years)) * 1.08;
  const frame = globalThis.innerWidth > 860 ? WIDE_PLOT : PLOT;
  const x = scale(first - 0.5, last + 0.5, frame.left, frame.right);
  const y = scale(0, high, frame.bottom, frame.top);
  const width = Math.min(0.8 * (x(first + 1) - x(first)), 40);
  const column = ([year, works]) =>
    svg("rect", { class: "column", x: x(year) - width / 2, width, y: y(works), height: y(0) - y(works) }, svg("title", {}, `${year}: ${count(works, "work")}`));
  return plot(
    frame,
    `Works by year: ${entries.map((entry) => entry.join(": ")).join(", ")}`,
    ticks(0, high, 5),
    y,
    ticks(first, last, 7).map((year) => axisLabel(x(year), year, frame)),
    entries.map(column),
  );
}

/** Arcs that join the lines of a list of `nodes`. `pick(index)` fades all but one node's; null restores them. */
export function arcDiagram(nodes, edges) {
  const heaviest = Math.max(...edges.map((edge) => edge.weight));
  // A line of the list is 1 high, and the longest arc is 1 wide.
  const arc = ({ source, target, weight }) => svg("path", {
    class: "arc",
    d: `M0 ${source + 0.5} A${(target - source) / (nodes.length - 1)} ${(target - source) / 2} 0 0 1 0 ${target + 0.5}`,
    "stroke-width": 0.6 + (8 * weight) / heaviest,
    "stroke-opacity": 0.15 + (0.5 * weight) / heaviest,
  }, svg("title", {}, `${nodes[source].name} and ${nodes[target].name}: ${count(weight, "work")}`));
  const arcs = edges.map(arc);
  const label = `${count(edges.length, "tie")}, which “Strongest ties” lists`;
  return {
    chart: svg("svg", { viewBox: `0 0 1 ${nodes.length}`, preserveAspectRatio: "none", role: "img", "aria-label": label }, arcs),
    pick(index) {
      edges.forEach(({ source, target }, edge) => arcs[edge].classList.toggle("faded", index !== null && index !== source && index !== target));
    },
  };
}

/** The axis and the rows of a timeline. Each of `items` has `years`: its records by year. */
export function timeline(items) {
  const years = items.flatMap((item) => Object.keys(item.years).map(Number));
  if (!years.length) return { axis: "No years", row: () => "" };
  const [first, last] = [Math.min(...years), Math.max(...years)];
  const position = scale(first, last, 4, 96);
  const x = (year) => `${position(year)}%`;
  const marked = ticks(first, last, 5);
  const labels = marked.map((year) => svg("text", { x: x(year), y: 13, "text-anchor": "middle" }, year));
  const most = Math.max(16, ...items.flatMap((item) => Object.values(item.years)));
  const radius = (records) => 2 + 8 * Math.sqrt(records / most);
  function row(item) {
    const own = Object.entries(item.years);
    const label = own.map(([year, records]) => `${year}: ${records}`).join(", ");
    return svg(
      "svg",
      { height: 26, role: "img", "aria-label": `Records by year: ${label || "unknown"}` },
      marked.map((year) => svg("line", { class: "grid", x1: x(year), x2: x(year), y1: 0, y2: 26 })),
      own.length > 1 && svg("line", { class: "span", x1: x(own[0][0]), x2: x(own.at(-1)[0]), y1: 13, y2: 13 }),
      own.map(([year, records]) =>
        svg("circle", { class: "dot", cx: x(year), cy: 13, r: radius(records) },
          svg("title", {}, `${year}: ${count(records, "record")}`)),
      ),
    );
  }
  return { axis: svg("svg", { height: 17, role: "img", "aria-label": "Years" }, labels), row };
}

/** A bar that is filled to `share`, from 0 to 1. */
export function bar(share, kind = "") {
  const part = (name, width) => svg("rect", { class: name, height: "100%", rx: 2, width });
  return svg("svg", { class: `bar ${kind}`, "aria-hidden": "true" }, part("track", "100%"), part("column", percent(share, 1)));
}

/** A bar from the middle, to the right for a share above 0 and to the left for one below. */
export function signedBar(share) {
  const half = Math.abs(share) / 2;
  return svg("svg", { class: `bar signed ${share < 0 ? "low" : "high"}`, "aria-hidden": "true" },
    svg("rect", { class: "column", height: "100%", rx: 2, x: percent(share < 0 ? 0.5 - half : 0.5, 1), width: percent(half, 1) }),
    svg("line", { class: "grid", x1: "50%", x2: "50%", y1: -4, y2: 14 }));
}
