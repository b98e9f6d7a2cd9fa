// Who works with whom: the network of the largest institutions, or countries.

import { arcDiagram } from "./charts.js";
import { card, empty, heading, html, shortList, text } from "./elements.js";
import { coverageNote, FILTERS, workFilters } from "./filters.js";
import { institutionLink } from "./institution.js";
import { VIEWS } from "./router.js";
import { tabs } from "./tables.js";
import { number } from "./words.js";

function collaborationHeading(choices) {
  return [
    html("div.row", heading("Collaboration", "Who shares works with whom."), tabs("of", [["institutions", "Institutions"], ["countries", "Countries"]])),
    workFilters(choices),
  ];
}

/** The names in a list, with the arcs beside it. Pointing at a name picks out its arcs. */
function drawing(nodes, edges, label) {
  const arcs = arcDiagram(nodes, edges);
  const line = (node, index) => {
    const [pick, release] = [() => arcs.pick(index), () => arcs.pick(null)];
    return html("li", { mouseenter: pick, focusin: pick, mouseleave: release, focusout: release },
      html("div.clamp", { title: node.name }, label(node)), html("span.soft.number", number(node.works)));
  };
  return html("div.network", html("ul", nodes.map(line)), arcs.chart);
}

function collaborationView({ nodes, edges, total, coverage, choices }, { of = "institutions" }) {
  const label = of === "countries" ? (node) => text(node.name) : institutionLink;
  const strongest = edges.toSorted((one, other) => other.weight - one.weight);
  const pair = ({ source, target, weight }) =>
    html("li", html("div", html("div", label(nodes[source])), html("div", label(nodes[target]))), html("span.number", number(weight)));
  const title = nodes.length < total ? `The ${nodes.length} of ${number(total)} ${of} with most works` : `All ${of}, with their works`;
  return [
    collaborationHeading(choices),
    coverageNote(coverage, of === "countries" ? "country" : "institution"),
    !nodes.length ? empty("There is no such work to count.") : html("div.with-aside",
      card(title, "The wider an arc, the more works its two ends share.", drawing(nodes, edges, label)),
      html("aside", card("Strongest ties", "Shared works, among those drawn.", edges.length ? shortList(strongest, 10, pair) : html("p.soft", "No two share a work.")))),
  ];
}

VIEWS.set("collaboration", { title: "Collaboration", draw: collaborationView, form: collaborationHeading, sharedParams: FILTERS, loading: "Counting shared works" });
