// A person's page.

import { app } from "./app.js";
import { timeline } from "./charts.js";
import { card, code, figure, heading, html, joined, shortList, soft, text } from "./elements.js";
import { institutionLink } from "./institution.js";
import { paramBox } from "./params.js";
import { confidenceBar, personLink } from "./persons.js";
import { recordLink, recordsTable } from "./records.js";
import { address, changed, VIEWS } from "./router.js";
import { pager, tabs } from "./tables.js";
import { count, number, yearSpan } from "./words.js";

/** The words of `label` as a link that narrows the person's records, where the page can do so. */
function narrowing(kind, value, label) {
  if (!app.source.whole) return label;
  return html("a.quiet", { href: changed({ by: kind, is: value }), title: "List only these records", "data-key": `${kind} ${value}` }, label);
}

function personFigures(person, figures = {}) {
  return html("div.figures",
    figure(number(person.mentions), person.mentions === 1 ? "record" : "records"),
    figures.works !== person.mentions && figure(number(figures.works), "works"),
    figure(number(figures.citations), "citations"),
    figure(number(figures.h_index), "h-index"),
    figures.retracted > 0 && figure(number(figures.retracted), "retracted"),
    figure(yearSpan(person), "active"),
    figure(person.confidence.toFixed(2), "confidence"));
}

/** A row for each institution, and for each address that names none. */
function yearsCard(person) {
  if (!yearSpan(person) && !person.workplaces.length) return null;
  const { axis, row } = timeline([person]);
  const line = (label, records, item) => html("li", html("div.clamp", { title: item?.text }, label), html("span.soft.number", records), item ? row(item) : axis);
  const workplace = (item) => item.key
    ? line(institutionLink({ key: item.key, name: item.text }), narrowing("institution", item.key, number(item.records)), item)
    : line(soft(text(item.text)), narrowing("affiliation", item.text, number(item.records)), item);
  return html("section.card.over-time",
    html("ul", line(html("h2", person.workplaces.length ? "Affiliations over time" : "Timeline")), line("All records", number(person.mentions), person)),
    shortList(person.workplaces, 5, workplace, "ul"));
}

function recordsCard(person, list, params, cited) {
  const narrowed = params.by && html("p.narrowed",
    `Only with the ${params.by} `, html("b", text(list.narrowed_to)), " ",
    html("a", { href: changed({ by: null, is: null }) }, "Show all"));
  const orders = [["latest", "Latest"], ["doubt", "Least sure"], cited && ["cited", "Most cited"]];
  return html("section.card.paged",
    html("div.row",
      html("h2", "Records ", soft(number(list.total))),
      html("div.buttons", app.source.whole && paramBox("has", "Title or venue has…", { type: "search" }), tabs("order", orders.filter(Boolean)))),
    narrowed,
    list.total ? recordsTable(person, list.rows) : html("p.empty", "None of this person's records matches."),
    pager(list));
}

function similarCard(person, similar) {
  const row = (other) => html("li",
    html("div",
      personLink(other.id, other.name), " ", soft(joined([count(other.mentions, "record"), yearSpan(other)], ", ")),
      html("div.small.soft", other.why),
      html("div.small.soft.clamp", other.affiliations[0]?.text ?? other.topics[0])),
    html("a.button.small", { href: address("compare", { a: person.id, b: other.id }), "aria-label": `Compare with ${other.name}, ${other.id}` }, "Compare"));
  return card("May be the same", "", similar.length ? shortList(similar, 4, row) : html("p.soft", "Nobody else has a name like this."));
}

function leastSureCard(person, records) {
  const row = (record) => html("li",
    html("div.small", html("div.clamp.two", recordLink(record)), confidenceBar(record.confidence), app.editing?.pendingOn(record.mention)),
    html("a.button.small", { href: address("compare", { a: record.mention, b: person.id }), title: "Why is this record here?" }, "Why?"));
  return records.length > 0 && card("Least sure records", "", html("ul.rows", records.map(row)));
}

function countedCard(title, items, most, kind) {
  const value = (item) => item.id ?? item.text;
  const label = (item) => (item.id ? personLink(item.id, item.text) : narrowing(kind, item.text, text(item.text)));
  const row = (item) => html("li", label(item), html("span.soft.number", narrowing(kind, value(item), number(item.records))));
  return items.length > 0 && card(title, "", shortList(items, most, row, "ul.rows.tight"));
}

function personView({ person, figures, records, similar, least_sure, corrections, note }, params) {
  return [
    note && html("p.notice.info", note),
    html("div.row.top",
      heading(text(person.name), joined([
        code(person.id),
        ...person.known_ids.map(code),
        corrections > 0 && html("a", { href: address("corrections", { person: person.id }) }, count(corrections, "stored correction")),
      ], " · ")),
      app.editing?.personActions(person, similar)),
    personFigures(person, figures),
    app.editing?.pendingFor(person.id),
    yearsCard(person),
    html("div.with-aside",
      html("div", recordsCard(person, records, params, app.source.whole && "citations" in figures), app.editing?.tickedBar(person, similar, { listed: records.all_mentions })),
      html("aside",
        similar && similarCard(person, similar),
        least_sure && leastSureCard(person, least_sure),
        countedCard("Spellings", person.spellings, 8, "spelling"),
        countedCard("Co-authors", person.coauthors, 8, "co-author"),
        countedCard("Addresses", person.affiliations, 3, "affiliation"),
        countedCard("Venues", person.venues, 5, "venue"),
        person.topics.length > 0 && card("Topics", "", html("ul.rows.tight.small", person.topics.map((words) => html("li", words)))))),
  ];
}

VIEWS.set("person", { title: "Person", draw: personView });
