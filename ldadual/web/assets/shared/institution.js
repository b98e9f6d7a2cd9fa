// One institution: its years, persons, partners, spellings and addresses.

import { app } from "./app.js";
import { yearsChart } from "./charts.js";
import { card, code, figure, heading, html, joined, shortList, soft, text } from "./elements.js";
import { paramBox } from "./params.js";
import { personLink } from "./persons.js";
import { address, changed, VIEWS } from "./router.js";
import { pager, table } from "./tables.js";
import { decimal, number, percent, span } from "./words.js";

/** A link to the institution `{key, name}`, or plain text if this page cannot open it. */
export function institutionLink({ key, name }) {
  return app.source.opensInstitution(key) ? html("a", { href: address("institution", { key }) }, text(name)) : text(name);
}

function institutionFigures(institution) {
  return html("div.figures",
    figure(number(institution.works), institution.works === 1 ? "work" : "works"),
    figure(decimal(institution.fractional), "fractional"),
    figure(number(institution.citations), "citations"),
    figure(number(institution.h_index), "h-index"),
    institution.retracted > 0 && figure(number(institution.retracted), "retracted"),
    figure(number(institution.persons), institution.persons === 1 ? "person" : "persons"),
    figure(percent(institution.international), "international"),
    figure(span(institution.first_year, institution.last_year), "active"));
}

/** Items with their numbers of works. `all` leads to the whole list, where the page can filter. */
function worksCard(title, lead, items, label, all) {
  const row = (item) => html("li", html("div", label(item)), html("span.soft.number", number(item.works)));
  return card(title, lead,
    items.length ? shortList(items, 8, row, "ul.rows.tight") : html("p.soft", "None."),
    all && items.length > 0 && app.source.filters && html("p.small", all));
}

function spellingsCard({ spellings }) {
  const narrowing = (item) => html("a.quiet", { href: changed({ spelling: item.text }), title: "List only these addresses", "data-key": `spelling ${item.text}` }, text(item.text));
  return worksCard("Spellings", "Works with each.", spellings, app.source.whole ? narrowing : (item) => text(item.text));
}

function addressesCard(institution, list, params) {
  const columns = [
    { title: "Address", cell: (row) => [text(row.key), app.institutionEditing && !row.movable && html("div.small.soft", "It cannot be split off alone: it names another institution first, or is just a name.")] },
    { title: "Works", kind: "number", cell: (row) => number(row.works) },
  ];
  return html("section.card.paged",
    html("div.row",
      html("h2", "Addresses ", soft(number(list.total))),
      html("div.buttons", paramBox("has", "Address has…", { type: "search" }), app.institutionEditing?.splitButton(institution, list, params))),
    params.spelling && html("p.narrowed", "Only with the spelling ", html("b", text(params.spelling)), " ", html("a", { href: changed({ spelling: null }) }, "Show all")),
    list.total ? table(columns, list.rows) : html("p.empty", "None of its addresses matches."),
    pager(list));
}

function institutionView({ institution, addresses }, params) {
  const ranking = (view, label) => html("a", { href: address(view, { institution: institution.key }) }, label);
  const years = Object.keys(institution.years).length > 0 && card("Years", "Works by year.", yearsChart(institution.years));
  return [
    html("div.row.top",
      heading(text(institution.name), joined([institution.country, institution.ror && code(institution.ror)], " · ")),
      app.institutionEditing?.actions(institution)),
    institutionFigures(institution),
    app.institutionEditing?.pendingFor(institution, addresses),
    years,
    html("div.pair",
      worksCard("Persons", "Works that each wrote here.", institution.top_persons, (person) => personLink(person.id, person.name), ranking("authors", "Rank all its authors")),
      worksCard("Partners", "Works shared with each.", institution.partners, institutionLink, ranking("institutions", "Rank all its partners"))),
    addresses ? html("div.with-aside", addressesCard(institution, addresses, params), html("aside", spellingsCard(institution))) : spellingsCard(institution),
  ];
}

VIEWS.set("institution", { title: "Institution", draw: institutionView });
