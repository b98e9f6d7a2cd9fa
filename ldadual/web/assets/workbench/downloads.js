// The result's tables, the ranking, the network and the report, as files.

import { RANKING_PARAMS, workFilters } from "../shared/authors.js";
import { button, card, code, heading, html, replace } from "../shared/elements.js";
import { toast } from "../shared/frame.js";
import { typedParams } from "../shared/params.js";
import { here, VIEWS } from "../shared/router.js";
import { number } from "../shared/words.js";
import { request } from "./server.js";

/** A button for a file that the server must make first. It says so meanwhile, and why if that fails. */
function makeButton(label, name, params = () => ({})) {
  async function download({ currentTarget: pressed }) {
    if (pressed.ariaBusy) return;
    pressed.ariaBusy = true;
    replace(pressed, html("span.spinner"), "Making it…");
    try {
      const response = await request(`download/${name}?${new URLSearchParams(params())}`);
      const href = URL.createObjectURL(await response.blob());
      html("a", { href, download: name }).click();
      const summary = response.headers.get("X-Summary");
      if (summary) toast(`${name}: ${summary}.`, { lasting: true });
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      toast(error.message, { failed: true });
    }
    pressed.ariaBusy = null;
    replace(pressed, label);
  }
  return button("button", label, download);
}

function networkCard(maxAuthors, filters) {
  const limit = (name, label, value) => html("label", label, " ", html("input.year", { type: "number", min: 1, name, value, placeholder: "all" }));
  const limits = html("form.buttons", limit("min_works", "Fewest works a person", 1), limit("top", "Top persons"), limit("max_authors", "Most authors a paper", maxAuthors));
  const formats = { gexf: "Gephi (.gexf)", graphml: "GraphML", net: "Pajek (.net)", json: "VOSviewer (.json)" };
  return card("The co-author network", "A node is a person, and an edge's weight the number of shared works. A paper with too many authors makes no edges.",
    limits,
    html("div.buttons", Object.entries(formats).map(([ending, label]) => makeButton(label, `network.${ending}`, () => [...new FormData(limits), ...Object.entries(filters())]))));
}

function downloadsHeading(types) {
  const lead = "Every file shows the published result, without the pending decisions. The filters apply to the ranking and the network.";
  return html("div.row", heading("Downloads", lead), workFilters(types));
}

function downloadsView({ tables, types, max_authors }) {
  const filters = () => ({ ...here().params, ...typedParams() });
  const row = ({ name, holds, bytes }) => html("li",
    html("div", html("a", { href: `download/${name}`, download: name }, name), html("div.small.soft", holds)),
    html("span.soft.number", bytes < 1e6 ? `${number(Math.ceil(bytes / 1e3))} kB` : `${(bytes / 1e6).toFixed(1)} MB`));
  return [
    downloadsHeading(types),
    card("Tables", "", tables.length ? html("ul.rows", tables.map(row)) : html("p.soft", "This folder has no tables. ", code("ldadual export"), " writes them.")),
    html("div.pair",
      card("The ranking of authors", "Every person, with works, citations and h-index.",
        html("div.buttons", makeButton("CSV", "authors.csv", filters), makeButton("Excel", "authors.xlsx", filters))),
      card("The report", "One page that works offline, to mail to a colleague.", makeButton("report.html", "report.html"))),
    networkCard(max_authors, filters),
  ];
}

VIEWS.set("downloads", { title: "Downloads", draw: downloadsView, form: downloadsHeading, sharedParams: RANKING_PARAMS });
