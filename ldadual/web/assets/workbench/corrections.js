// Every pending and stored correction, in words, and taking any of them back.

import { app } from "../shared/app.js";
import { button, date, heading, html, live, shortList, soft, text } from "../shared/elements.js";
import { personCell } from "../shared/persons.js";
import { VIEWS } from "../shared/router.js";
import { pager } from "../shared/tables.js";
import { number } from "../shared/words.js";
import { pendingWith, restore, state, undo, withdraw } from "./state.js";
import { correctionWords, noteAndDate, noticeWords } from "./wording.js";

const problemOf = (row) => row.problem && html("div.small", html("span.badge.failed", "does not apply"), " ", noticeWords(row.problem));

/** The rows of one decision, with a long list folded. */
function decisionWords(decision, line) {
  const [first, ...more] = decision.rows.map(line);
  const open = decision.rows.some((row) => row.problem) && "";
  return html("div.decision", first,
    more.length > 2 ? html("details", { open }, html("summary.soft", `and ${number(more.length)} more`), more) : more,
    noteAndDate(decision));
}

export function pendingItem(decision) {
  return html("li", decisionWords(decision, (row) => html("div", correctionWords(row), problemOf(row))), button("button.small", "Undo", () => undo(decision.id)));
}

/** List the pending decisions, or only the one that holds the row `wanted`. */
function pendingCard(wanted) {
  return live("section.card", () => {
    const decisions = pendingWith((row) => !wanted || row.id === wanted);
    return (!wanted || decisions.length > 0) && [
      html("h2", "Pending ", soft(number(decisions.length))),
      decisions.length
        ? [html("p.soft.small", "These are saved on disk. Apply them here, or let the next run or update do it."),
          html("ul.rows", decisions.reverse().map(pendingItem))]
        : html("p.soft", "Nothing is pending. Decisions from a person's page, the review queue and the duplicates wait here until they are applied."),
    ];
  });
}

/** A button that withdraws stored rows, or cancels their pending withdrawal. */
export function withdrawButton(selector, label, rows) {
  const ids = rows.map((row) => row.id);
  const mark = { "data-key": `stored ${ids}` };
  return live("span.buttons", () => {
    const gone = state.pending.flatMap((decision) => decision.rows).filter((row) => row.withdraw).map((row) => row.id);
    const left = ids.filter((id) => !gone.includes(id));
    if (left.length) return button(selector, label, () => withdraw(left), mark);
    return [
      html("span.badge.pending", "withdrawal pending"),
      button(selector, "Keep", () => restore(ids, "Kept."), mark),
    ];
  });
}

function storedItem(group) {
  const several = group.rows.length > 1;
  const line = (row) => html("div", correctionWords(row), " ",
    app.editing && several && withdrawButton("button.link.small", "Undo this one", [row]),
    problemOf(row));
  return html("li", decisionWords(group, line), app.editing && withdrawButton("button.small", several ? `Undo all ${number(group.rows.length)}` : "Undo", group.rows));
}

function undoneCard(rows) {
  const control = (row) => live("span.buttons", () => (pendingWith((each) => each.id === row.id).length
    ? html("span.badge.pending", "pending")
    : button("button.small", "Restore", () => restore([row.id]), { "data-key": `undone ${row.id}` })));
  const item = (row) => html("li",
    html("div.decision", html("div", correctionWords(row)), html("div.small.soft", "Undone on ", date(row.date), " · from ", text(row.file))),
    app.editing && control(row));
  return rows.length > 0 && html("section.card",
    html("h2", "Undone ", soft(number(rows.length))),
    html("p.soft.small", "These rows came from a table. Runs skip them, even if the table still holds them."),
    shortList(rows, 10, item));
}

function correctionsView(stored, { row }) {
  const showAll = html("a", { href: "#corrections" }, "Show all");
  return [
    heading("Corrections", "What curators have decided. Corrections outrank the evidence, and last from run to run."),
    row && html("p.narrowed", "Only one decision is shown. ", showAll),
    app.editing && pendingCard(row),
    (!row || stored.total > 0) && html("section.card.paged",
      html("h2", "Stored ", soft(number(stored.total))),
      stored.person && html("p.narrowed", "Only those about ", personCell(stored.person), " ", showAll),
      stored.total ? [html("ul.rows", stored.rows.map(storedItem)), pager(stored)] : html("p.soft", "No correction is stored.")),
    undoneCard(stored.undone),
  ];
}

VIEWS.set("corrections", {
  title: "Corrections",
  draw: correctionsView,
  badge: () => live("span.badge.pending", () => state.pending.length > 0 && number(state.pending.length)),
});
