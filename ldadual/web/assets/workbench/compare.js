// Two persons side by side, and why they are together or apart.

import { app } from "../shared/app.js";
import { signedBar, timeline } from "../shared/charts.js";
import { button, card, facts, heading, html, joined, soft, text } from "../shared/elements.js";
import { countedList, personCell } from "../shared/persons.js";
import { recordsTable } from "../shared/records.js";
import { address, changed, go, VIEWS } from "../shared/router.js";
import { table } from "../shared/tables.js";
import { count, number, percent, yearSpan } from "../shared/words.js";
import { decisionDialog, personOption, personPicker } from "./dialogs.js";
import { moveDialog } from "./editing.js";

function evidenceCard({ score, weights, shared }) {
  const largest = Math.max(1, ...Object.values(weights).map(Math.abs));
  const kinds = [...new Set([...Object.keys(weights), ...Object.keys(shared)])].filter((kind) => Math.abs(weights[kind]) >= 0.05 || shared[kind]?.length);
  const columns = [
    { title: "Evidence", cell: (kind) => kind },
    { title: "Against · for", kind: "wide", cell: (kind) => signedBar((weights[kind] ?? 0) / largest) },
    { title: "Weight", kind: "number", cell: (kind) => weights[kind]?.toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: 1, maximumFractionDigits: 1 }) },
    { title: "In common", cell: (kind) => html("div.small.clamp.two", joined((shared[kind] ?? []).map((item) => text(item.text)))) },
  ];
  return html("div.weights", card(`The evidence gives ${percent(score)} that they are one person`,
    "A weight is what that kind of evidence adds to the classifier's log-odds.", table(columns, kinds)));
}

function comparedSide(side, other, together) {
  const { person } = side;
  const value = (item) => item.id ?? item.text;
  /** The first `most` items of a kind, starting with those that both sides have. */
  function list(kind, most) {
    const both = new Set(other.person[kind].map(value));
    const shared = (item) => both.has(value(item));
    return person[kind].toSorted((one, next) => shared(next) - shared(one)).slice(0, most).map((item) => countedList([item], shared(item) ? [value(item)] : []));
  }
  return html("section.card",
    html("div",
      html("h2", personCell(person)),
      html("p.soft.small", together && "The part that was joined: ", joined([count(person.mentions, "record"), yearSpan(person)], ", "))),
    facts({
      Spellings: joined(list("spellings")),
      "Known ids": person.known_ids.join(", "),
      "Co-authors": joined(list("coauthors", 10)),
      Venues: joined(list("venues", 4)),
      Affiliations: list("affiliations", 3).map((item) => html("div.clamp.two", item)),
      Topics: person.topics.map((words) => html("div", words)),
    }));
}

function comparedRecords({ person, records }, other, together) {
  return html("div",
    html("section.card.narrow",
      html("h2", "Records of ", text(person.name), " ", soft(number(person.mentions))),
      recordsTable(person, records),
      records.length < person.mentions && html("a", { href: address("person", { id: person.id }) }, `The latest ${records.length} are shown. See all`)),
    app.editing?.tickedBar(person, together ? [] : [other.person], { preferred: other.person.id }));
}

function verdictButtons({ together, sides, smaller_part }) {
  const [small, large] = [...sides].sort((one, other) => one.person.mentions - other.person.mentions);
  const merge = () => decisionDialog({
    title: "Merge the two persons",
    lead: "All their records become one person. Whose id should it keep?",
    content: html("div.options", personOption(large.person, { checked: true }), personOption(small.person)),
    confirm: "Merge",
    rows: ({ chosen: [kept] }) => [["merge", sides.find(({ person }) => person.id !== kept).person.id, kept]],
  });
  const part = () => decisionDialog({
    title: "They are two persons",
    lead: "Later runs keep them apart, and the review queue stops asking.",
    confirm: "Keep them apart",
    rows: () => [["different", small.mention, large.mention]],
  });
  const split = () => moveDialog(smaller_part, small.person, [], { preferred: "new" });
  return html("div.buttons", together
    ? button("button.choice.different", `Split off ${count(smaller_part.length, "record")}…`, split)
    : [button("button.choice.same", "Merge…", merge), button("button.choice.different", "Keep apart…", part)]);
}

function chooseOther(person, similar) {
  const submit = (event) => {
    event.preventDefault();
    const other = new FormData(event.target).get("chosen");
    if (other) go(changed({ [person ? "b" : "a"]: other }));
  };
  return [
    heading("Compare", person ? ["Choose whom to compare with ", personCell(person), "."] : "Choose the first person."),
    html("form.card.choosing", { submit }, personPicker(person?.id, similar), html("button.primary", "Compare")),
  ];
}

function compareView(data) {
  if (!data.sides) return chooseOther(data.person, data.similar);
  const { together, reason, sides, evidence } = data;
  const [one, other] = sides;
  const { axis, row } = timeline(sides.map(({ person }) => person));
  const line = ({ person }) => html("li", html("div.clamp", personCell(person)), html("span.soft.number", number(person.mentions)), row(person));
  return [
    heading([text(one.person.name), " and ", text(other.person.name)]),
    html("div.card.row.verdict",
      html("p", html("b", together ? "One person in this result. " : "Two persons in this result. "), reason),
      app.editing && verdictButtons(data)),
    app.editing?.pendingFor(one.person.id, other.person.id),
    html("div.pair", comparedSide(one, other, together), comparedSide(other, one, together)),
    html("section.card.over-time", html("ul", html("li", html("h2", "Timeline"), html("span"), axis), sides.map(line))),
    evidenceCard(evidence),
    html("div.pair.tops", comparedRecords(one, other, together), comparedRecords(other, one, together)),
  ];
}

VIEWS.set("compare", { title: "Compare", draw: compareView, loading: "Weighing the evidence" });
