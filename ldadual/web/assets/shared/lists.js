// Shared names, merged spellings, topics, and the last run's changes.

import { app } from "./app.js";
import { bar, timeline } from "./charts.js";
import { empty, heading, html, joined, soft, text } from "./elements.js";
import { PERSON_COLUMNS, personCell, personLink } from "./persons.js";
import { address, VIEWS } from "./router.js";
import { pagedTable, pager, table, tabs } from "./tables.js";
import { count, number, percent } from "./words.js";

function sharedName({ name, mentions, persons, shown }) {
  const { axis, row } = timeline(shown);
  const { person, records, knownBy } = PERSON_COLUMNS;
  const all = html("a", { href: address("search", { q: name }) }, `All ${number(persons)}`);
  return html("article.card.timelines",
    html("div.row",
      html("h2", text(name), " ", soft(`${count(persons, "person")}, ${count(mentions, "mention")}`)),
      shown.length < persons && all),
    table([person, records, { title: axis, cell: row }, { ...knownBy, kind: "wide" }], shown));
}

function sharedView(list) {
  return [
    heading("Shared names", "The names that most persons share. A dot is a year, and its size the number of records."),
    list.total ? [list.rows.map(sharedName), pager(list)] : empty("No name is shared by several persons."),
  ];
}

function mergedView(list) {
  const { person, spellings, records, years, confidence } = PERSON_COLUMNS;
  return [
    heading("Merged spellings", "Persons found under several spellings, by the number of records outside their main one."),
    list.total ? pagedTable([person, spellings, records, years, confidence], list) : empty("No person has several spellings."),
  ];
}

function topicsView({ topics }) {
  const columns = [
    { title: "Topic", kind: "number soft wide", cell: (topic) => topic.topic },
    { title: "Share", kind: "number", cell: (topic) => percent(topic.share, 1) },
    { title: "", kind: "wide", cell: (topic) => bar(topic.share / topics[0].share) },
    { title: "Top words", cell: (topic) => topic.words.join(", ") },
    { title: "Top persons", kind: "below", cell: (topic) => joined(topic.persons.map((person) => personLink(person.id, person.name))) },
  ];
  return [
    heading("Topics", "Each topic of the first chain, with its share of all words and names."),
    topics.length ? html("div.card", table(columns, topics)) : empty("This result has no topics."),
  ];
}

const CHANGES = {
  merged: "Taken over by another person",
  split: "Parted from another person",
  gone: "No record is left",
  changed: "Gained or lost records, or has a new name",
  new: "Has only new records",
};

function changesView(list) {
  const title = heading("Changes", "What the last run or update did to the persons before it.");
  if (!list.counts) return [title, empty("This folder has no changes.csv.")];
  if (list.first_run) return [title, empty("This was the first run, so every person is new.")];
  const kinds = Object.entries(list.counts).filter(([, rows]) => rows);
  const verdicts = list.verdicts && app.appliedVerdicts(list.verdicts);
  if (!kinds.length) return [title, verdicts || empty("No person gained or lost a record, or got another name.")];
  const ended = (row) => ["merged", "gone"].includes(row.change);
  const signed = (sign, value) => value > 0 && `${sign}${number(value)}`;
  const columns = [
    { title: "Change", cell: (row) => html(`span.badge.${row.change}`, { title: CHANGES[row.change] }, row.change) },
    { title: "Person", cell: (row) => (ended(row) ? [text(row.name), " ", html("code.soft.id", row.person)] : personCell({ id: row.person, name: row.name })) },
    { title: "Records now", kind: "number wide", cell: (row) => number(row.mentions) },
    { title: "Gained", kind: "number", cell: (row) => signed("+", row.gained) },
    { title: "Lost", kind: "number", cell: (row) => signed("−", row.lost) },
    { title: "Other person", kind: "below", cell: (row) => row.other && [row.change === "merged" ? "into " : "from ", personCell({ id: row.other, name: row.other_name })] },
  ];
  return [
    title,
    verdicts,
    tabs("kind", [["", "All"], ...kinds.map(([kind, rows]) => [kind, [kind, " ", soft(number(rows))]])]),
    pagedTable(columns, list),
  ];
}

VIEWS.set("shared", { title: "Shared names", draw: sharedView, loading: "Counting the persons of each name" });
VIEWS.set("merged", { title: "Merged spellings", draw: mergedView, loading: "Counting each person's spellings" });
VIEWS.set("topics", { title: "Topics", draw: topicsView, loading: "Counting each topic's words and persons" });
VIEWS.set("changes", { title: "Changes", draw: changesView, loading: "Reading the changes" });
