// One record with all its authors, and judging duplicates.

import { app } from "../shared/app.js";
import { button, code, empty, facts, heading, html, joined, live, soft, text } from "../shared/elements.js";
import { confidenceBar, personLink } from "../shared/persons.js";
import { authorList, recordLink } from "../shared/records.js";
import { answerable, keysHint, QUESTION_KEYS } from "../shared/review.js";
import { VIEWS } from "../shared/router.js";
import { pagedTable, pager, tabs } from "../shared/tables.js";
import { count, number } from "../shared/words.js";
import { pendingItem, withdrawButton } from "./corrections.js";
import { chosen, decisionDialog, option, picker } from "./dialogs.js";
import { moveDialog } from "./editing.js";
import { get } from "./server.js";
import { choose, pendingBetween, pendingWith, telling } from "./state.js";
import { noteAndDate } from "./wording.js";

const ONE_WORK = ["duplicate", "distinct"];

/** What differs from the record `other` is marked. */
function recordFacts(record, other = record) {
  const told = (field, show = text) => (record[field] || record[field] === 0) &&
    html(other[field] && other[field] !== record[field] ? "mark" : "span", show(record[field]));
  const doi = (value) => html("a", { href: `https://doi.org/${encodeURIComponent(value)}`, target: "_blank", rel: "noreferrer" }, value);
  return facts({
    Type: joined([told("type"), record.retracted && html("span.badge.failed", "retracted")], " "),
    Venue: told("venue"),
    Year: told("year"),
    Volume: told("volume"),
    Issue: told("issue"),
    Pages: told("pages"),
    DOI: told("doi", doi),
    Citations: number(record.citations),
    File: text(record.source),
    Key: code(record.key),
  });
}

/** A record's title as a link, with the words marked that the title of `other` lacks. */
function comparedTitle(record, other) {
  const parts = (title) => title.split(/([\p{L}\p{N}]+)/u); // words are at the odd places
  const known = new Set(parts(other.title.toLowerCase()));
  const marked = parts(record.title).map((part, index) => (index % 2 && !known.has(part.toLowerCase()) ? html("mark", part) : part));
  return recordLink({ ...record, title: record.title && marked });
}

/** Two records that are, or may be, one work. */
function pairCard({ records: [one, other], together, reason, verdict }, index, { outlined = index === 0 } = {}) {
  const pending = () => pendingBetween(ONE_WORK, one.key, other.key)?.rows[0].action;
  // Choosing the stored verdict again only takes back a pending one against it.
  const rows = (action) => ![pending(), verdict?.action].includes(action) && [[action, one.key, other.key]];
  const choice = (action, label, kind) => button(`button.choice.${kind}`, label,
    () => choose(ONE_WORK, one.key, other.key, rows(action)),
    { "aria-pressed": `${(pending() ?? verdict?.action) === action}`, "data-key": `${action} ${index}` });
  const side = (record, twin) => html("div.side", html("h3", comparedTitle(record, twin)), html("p.authors", authorList(record)), recordFacts(record, twin));
  return answerable(index, outlined,
    html("div.row.asks",
      html("div",
        html("h2", together ? "Counted as one work" : "Counted as two works", verdict && [" ", html("span.badge", "a curator's verdict")]),
        verdict ? noteAndDate(verdict) : html("p.soft.small", reason)),
      app.editing && html("div.buttons",
        verdict && withdrawButton("button.link.small", "Undo", [verdict]),
        live("div.buttons", () => [pending() && app.answers.badge(), choice("duplicate", "one work", "same"), choice("distinct", "two works", "different")]))),
    html("div.pair", side(one, other), side(other, one)));
}

/** By kind of pair: the title of its tab, what it holds, and what to say if it is empty. */
const PAIRS = {
  joined: ["Counted as one", "These records share no id, but their titles, authors and sources, or a curator, say that they are one work.", "No two records are counted as one work."],
  apart: ["Left apart", "These records look alike, but the evidence or a curator speaks for two works.", "No two works look alike."],
  folded: ["Read as one", "These copies share a DOI or another id, and were combined into one record.", "No two copies share an id."],
};

function duplicatesView(list, { kind = "joined" }) {
  const [, lead, none] = PAIRS[kind];
  return [
    heading("Duplicates", "A work counts once in every figure, however many files list it. What differs is marked."),
    tabs("kind", Object.entries(PAIRS).map(([each, [title]]) => [each, [title, " ", soft(number(list.counts[each]))]])),
    list.total ? [html("div.row", html("p.soft", lead), app.editing && keysHint("one work", "two works")), list.rows.map((pair, index) => pairCard(pair, index)), pager(list)] : empty(none),
  ];
}

function duplicateDialog(record) {
  const render = (other) => option(other.key, {}, html("b", text(other.title)),
    html("div.small.soft", joined([other.year, other.venue, other.key], " · ")),
    html("div.small.soft.clamp", joined(other.authors.map((author) => text(author.name)))));
  decisionDialog({
    title: "Mark as a duplicate",
    lead: "Choose the other record of this work.",
    content: picker({ label: "Find a record by title, DOI or key", of: "records", render, skip: record.key }),
    confirm: "They are one work",
    rows: (fields) => [["duplicate", record.key, ...chosen(fields, "a record")]],
  });
}

function recordView({ record, authors, pairs }) {
  async function move(author) {
    const { data } = await get("views/compare", { a: author.person.id });
    moveDialog([author.mention], author.person, data.similar);
  }
  const columns = [
    { title: "#", kind: "number soft", cell: (author) => author.position },
    {
      title: "As written",
      cell: (author) => [text(author.spelling), html("div.small.soft.clamp.two", joined(author.affiliations.map(text))), app.editing?.pendingOn(author.mention)],
    },
    { title: "Person", kind: "below", cell: (author) => [html("div", personLink(author.person.id, author.person.name)), html("div.small.soft", count(author.person.mentions, "record"))] },
    { title: "Confidence", kind: "number wide", cell: (author) => confidenceBar(author.confidence) },
    app.editing && { title: "", kind: "actions", cell: (author) => button("button.small", "Move…", () => telling(move(author)), { "aria-label": `Move ${author.spelling}` }) },
  ];
  const pending = () => pendingWith((row) => ONE_WORK.includes(row.action) && [row.mention, row.other].includes(record.key));
  return [
    html("div.row.top", heading(text(record.title || record.key)), app.editing && button("button", "Mark as a duplicate…", () => duplicateDialog(record))),
    live("section.card.pending", () => pending().length > 0 && [html("h2", "Pending"), html("ul.rows", pending().map(pendingItem))]),
    html("div.card", recordFacts(record)),
    authors.total ? pagedTable(columns, authors) : empty("This record has no authors."),
    pairs.map((pair, index) => pairCard(pair, index, { outlined: false })), // no key answers them here
  ];
}

VIEWS.set("record", { title: "Record", draw: recordView });
VIEWS.set("duplicates", { title: "Duplicates", draw: duplicatesView, loading: "Gathering the duplicates", keys: QUESTION_KEYS });
