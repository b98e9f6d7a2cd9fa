// The result's tables, the rankings, the networks and the report, as files.

import { button, card, code, heading, html, replace } from "../shared/elements.js";
import { FILTERS, workFilters } from "../shared/filters.js";
import { toast } from "../shared/frame.js";
import { typedParams } from "../shared/params.js";
import { here, VIEWS } from "../shared/router.js";
import { number } from "../shared/words.js";
import { request } from "./server.js";
import { state } from "./state.js";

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
  // As in the command, only the network of persons leaves out long lists of authors by default.
  const change = ({ target }) => (target.form.elements.max_authors.value = target.value === "persons" ? maxAuthors : "");
  const nodes = html("select", { name: "of", change }, ["persons", "institutions", "countries"].map((of) => html("option", of)));
  const limits = html("form.buttons",
    state.has_addresses && html("label", "Nodes ", nodes),
    limit("min_works", "Fewest works a node", 1), limit("top", "Top nodes"), limit("max_authors", "Most authors a paper", maxAuthors));
  const formats = { gexf: "Gephi (.gexf)", graphml: "GraphML", net: "Pajek (.net)", json: "VOSviewer (.json)" };
  return card("Networks", "An edge's weight is the number of works that its two nodes share. A paper with too many authors makes no edges.",
    limits,
    html("div.buttons", Object.entries(formats).map(([ending, label]) => makeButton(label, `network.${ending}`, () => [...new FormData(limits), ...Object.entries(filters())]))));
}

function rankingsCard(filters) {
  const files = { Authors: "authors", ...(state.has_addresses && { Institutions: "institutions-ranked", Countries: "countries" }) };
  const row = ([title, name]) => html("li", title, html("div.buttons", makeButton("CSV", `${name}.csv`, filters), makeButton("Excel", `${name}.xlsx`, filters)));
  return card("Rankings", "Every row, with works, citations and h-index.", html("ul.rows", Object.entries(files).map(row)));
}

function downloadsHeading(choices) {
  const lead = "Every file shows the published result, without the pending decisions. The filters apply to the rankings and networks.";
  return [heading("Downloads", lead), workFilters(choices)];
}

function downloadsView({ tables, choices, max_authors }) {
  const filters = () => ({ ...here().params, ...typedParams() });
  const row = ({ name, holds, bytes }) => html("li",
    html("div", html("a", { href: `download/${name}`, download: name }, name), html("div.small.soft", holds)),
    html("span.soft.number", bytes < 1e6 ? `${number(Math.ceil(bytes / 1e3))} kB` : `${(bytes / 1e6).toFixed(1)} MB`));
  return [
    downloadsHeading(choices),
    card("Tables", "", tables.length ? html("ul.rows", tables.map(row)) : html("p.soft", "This folder has no tables. ", code("ldadual export"), " writes them.")),
    html("div.pair",
      rankingsCard(filters),
      card("The report", "One page that works offline, to mail to a colleague.", makeButton("report.html", "report.html"))),
    networkCard(max_authors, filters),
  ];
}

VIEWS.set("downloads", { title: "Downloads", draw: downloadsView, form: downloadsHeading, sharedParams: [...FILTERS, "sort", "order"] });
