// Every pending and stored correction, in words, and taking any of them back.

import { app } from "../shared/app.js";
import { button, date, heading, html, joined, live, soft, text } from "../shared/elements.js";
import { personCell, personLink } from "../shared/persons.js";
import { address, VIEWS } from "../shared/router.js";
import { pager } from "../shared/tables.js";
import { number } from "../shared/words.js";
import { pendingWith, save, state, telling, undo } from "./state.js";

/** What a correction names: a mention, a record, a person or plain text. */
function thing(item) {
  const title = () => ["“", html("a", { href: address("record", { key: item.key }) }, text(item.title || item.key)), "”"];
  if (item.kind === "mention") return [personLink(item.person.id, item.spelling), " on ", title()];
  if (item.kind === "record") return [title(), " ", html("code.soft", item.key)];
  return item.kind === "person" ? personCell(item) : html("b", text(item.text));
}

const VERBS = {
  move: "moves to",
  merge: "merges into",
  name: "is named",
  same: "is the same person as",
  different: "is another person than",
  duplicate: "is one work with",
  distinct: "is another work than",
};

export const verbAndObject = (row) => [VERBS[row.action], " ", row.action === "move" && row.other === "new" ? html("b", "a new person") : thing(row.object)];
const correctionWords = (row) => [row.withdraw && html("b", "Withdraw: "), thing(row.subject), " ", verbAndObject(row)];
const noteAndDate = ({ note, date: made }) => html("div.small.soft", joined([date(made) || "No date", note && text(note)], " · "));

/** The rows of one decision, with a long list folded. */
function decisionWords(decision, line) {
  const [first, ...more] = decision.rows.map(line);
  return html("div.decision", first,
    more.length > 2 ? html("details", html("summary.soft", `and ${number(more.length)} more`), more) : more,
    noteAndDate(decision));
}

export function pendingItem(decision) {
  return html("li", decisionWords(decision, (row) => html("div", correctionWords(row))), button("button.small", "Undo", () => undo(decision.id)));
}

function pendingCard() {
  return live("section.card", () => [
    html("h2", "Pending ", soft(number(state.pending.length))),
    state.pending.length
      ? [html("p.soft.small", "These are saved on disk. Apply them here, or let the next run or update do it."),
        html("ul.rows", [...state.pending].reverse().map(pendingItem))]
      : html("p.soft", "Nothing is pending. Decisions from a person's page, the review queue and the duplicates wait here until they are applied."),
  ]);
}

/** A button that withdraws stored rows, or keeps them after all. */
function withdrawButton(selector, label, rows) {
  const ids = rows.map((row) => row.id);
  const mark = { "data-key": `stored ${ids}` };
  return live("span.buttons", () => {
    const withdrawals = pendingWith((row) => row.withdraw && ids.includes(row.id));
    const gone = withdrawals.flatMap((decision) => decision.rows.map((row) => row.id));
    const left = ids.filter((id) => !gone.includes(id));
    if (left.length) return button(selector, label, () => telling(save("withdraw", () => ({ ids: left.join(" ") }))), mark);
    return gone.length === ids.length && [
      html("span.badge.pending", "withdrawal pending"),
      button(selector, "Keep", () => withdrawals.forEach((decision) => undo(decision.id)), mark),
    ];
  });
}

function storedItem(group) {
  const several = group.rows.length > 1;
  const line = (row) => html("div", correctionWords(row), " ",
    app.editing && several && withdrawButton("button.link.small", "Undo this one", [row]),
    row.problem && html("div.small", html("span.badge.failed", "does not apply"), " ", row.problem));
  const words = decisionWords(group, line);
  if (group.rows.some((row) => row.problem)) words.querySelector("details")?.setAttribute("open", "");
  return html("li", words, app.editing && withdrawButton("button.small", several ? `Undo all ${number(group.rows.length)}` : "Undo", group.rows));
}

function correctionsView(stored) {
  return [
    heading("Corrections", "What curators have decided. Corrections outrank the evidence, and last from run to run."),
    app.editing && pendingCard(),
    html("section.card.paged",
      html("h2", "Stored ", soft(number(stored.total))),
      stored.person && html("p.narrowed", "Only those about ", personCell(stored.person), " ", html("a", { href: "#corrections" }, "Show all")),
      stored.total ? [html("ul.rows", stored.rows.map(storedItem)), pager(stored)] : html("p.soft", "No correction is stored.")),
  ];
}

VIEWS.set("corrections", {
  title: "Corrections",
  draw: correctionsView,
  badge: () => live("span.badge.pending", () => state.pending.length > 0 && number(state.pending.length)),
});
