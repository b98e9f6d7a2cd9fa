// Correcting a person: moving records, merging, and naming.

import { button, code, html, live, redrawLive, replace, soft, text } from "../shared/elements.js";
import { address, here } from "../shared/router.js";
import { count, number } from "../shared/words.js";
import { pendingItem } from "./corrections.js";
import { chosen, decisionDialog, option, personPicker } from "./dialogs.js";
import { post } from "./server.js";
import { pendingWith, state, viewed } from "./state.js";
import { verbAndObject } from "./wording.js";

/** List the records of these mentions. The page may have shown only some of them, so the server is asked. */
function recordList(mentions) {
  const list = html("ul.moving", { "aria-label": "Records to move", tabindex: 0 }, html("li.soft", "Loading…"));
  const item = (record) => html("li", record.year && soft(`${record.year} `), text(record.title || record.key), soft(" · ", text(record.spelling)));
  post("mentions", { result: viewed.result, mentions: mentions.join("\n") }).then(
    (records) => replace(list, records.map(item)),
    (error) => replace(list, html("li", error.message)),
  );
  return list;
}

/** `likely` are persons to offer, of whom `preferred` is chosen already. */
export function moveDialog(mentions, from, likely, { preferred, done } = {}) {
  const fresh = option("new", { checked: preferred === "new" }, html("b", "A new person"),
    html("div.small.soft", mentions.length > 1 ? "These records become one person of their own." : "This record becomes a person of its own."));
  decisionDialog({
    title: `Move ${count(mentions.length, "record")}`,
    lead: ["From ", text(from.name), ":"],
    content: [recordList(mentions), html("p.soft", "To:"), personPicker(from.id, likely, { preferred, always: [fresh] })],
    confirm: "Move",
    rows(fields) {
      const [to] = chosen(fields, "a person");
      return mentions.map((mention, index) => ["move", mention, index && to === "new" ? mentions[0] : to]);
    },
    done,
  });
}

function mergeDialog(person, likely) {
  decisionDialog({
    title: ["Merge into ", text(person.name)],
    lead: ["All records of the persons whom you tick join this one, which keeps its id, ", code(person.id), "."],
    content: personPicker(person.id, likely, { several: true }),
    confirm: "Merge",
    rows: (fields) => chosen(fields, "a person").map((other) => ["merge", other, person.id]),
  });
}

function nameDialog(person) {
  const box = html("input", { type: "text", name: "name", value: person.name, required: "", "aria-label": "Display name", autocomplete: "off" });
  const spelling = (item) => button("button.small", [text(item.text), soft(` (${number(item.records)})`)], () => {
    box.value = item.text;
    box.focus();
  });
  decisionDialog({
    title: "Choose the display name",
    lead: "Type a name, or take one of the person's spellings.",
    content: [box, html("div.spellings", person.spellings.map(spelling))],
    confirm: "Save the name",
    rows: (fields) => [["name", person.id, fields.name.trim()]],
  });
  box.select();
}

/** The ticked mentions, by list. They stay ticked through a list's pages and orders, but a list that
 * is narrowed in another way has its own ticks, so that none is hidden. */
const ticked = new Map();

function tickedOf(person) {
  const { view, params: { by, is, has, a, b } } = here();
  const list = JSON.stringify([viewed.result, view, person.id, by, is, has, a, b]);
  if (!ticked.has(list)) ticked.set(list, new Set());
  return ticked.get(list);
}

/** Untick moved mentions in every list that holds them. */
function untick(mentions) {
  for (const own of ticked.values()) mentions.forEach((mention) => own.delete(mention));
  redrawLive();
}

/** A column of boxes. With Shift, a click also takes the rows since the last click. */
function ticksColumn(person, records) {
  const own = tickedOf(person);
  let last;
  function set(rows, on) {
    for (const { mention } of rows) own[on ? "add" : "delete"](mention);
    redrawLive();
  }
  function box(label, rows, click) {
    const node = html("input.live", { type: "checkbox", "aria-label": label, click });
    node.redraw = () => Object.assign(node, { checked: rows.every(({ mention }) => own.has(mention)) });
    return node.redraw();
  }
  const cell = (record, index) => box(`Select ${record.title || record.key}`, [record], (event) => {
    const from = event.shiftKey ? (last ?? index) : index;
    last = index;
    set(records.slice(Math.min(from, index), Math.max(from, index) + 1), event.target.checked);
  });
  return { title: box("Select all on this page", records, (event) => set(records, event.target.checked)), kind: "tick", cell };
}

/** `listed` are the mentions on all pages of the list. */
function tickedBar(person, likely, { preferred, listed = [] }) {
  const own = tickedOf(person);
  function clear() {
    own.clear();
    redrawLive();
  }
  function tickAll() {
    for (const mention of listed) own.add(mention);
    redrawLive();
  }
  const move = () => moveDialog([...own], person, likely, { preferred, done: () => untick([...own]) });
  return live("div.card.row.ticked", () => own.size > 0 && [
    html("b", `${count(own.size, "record")} selected`),
    html("div.buttons",
      listed.some((mention) => !own.has(mention)) && button("button", `Select all ${number(listed.length)}`, tickAll),
      button("button", "Clear", clear),
      button("button.primary.move", "Move to…", move, { "data-key": `move ${person.id}` })),
  ]);
}

function personActions(person, similar) {
  return html("div.buttons",
    button("button", "Rename…", () => nameDialog(person)),
    button("button", "Merge with…", () => mergeDialog(person, similar)),
    html("a.button", { href: address("compare", { a: person.id }) }, "Compare with…"));
}

/** What is pending for one mention, under its record. */
function pendingOn(mention) {
  const note = (decision) => {
    const row = decision.rows.find((each) => each.mention === mention);
    return html("div.pending-note", html("b", "Pending: "), row.withdraw && "withdraw: ", verbAndObject(row));
  };
  return live("div", () => pendingWith((row) => row.mention === mention).map(note));
}

/** The pending decisions that bear on any of these persons. */
function pendingFor(...ids) {
  const bears = (thing) => ids.includes(thing.id ?? thing.person?.id);
  return live("section.card.pending", () => {
    const decisions = pendingWith((row) => bears(row.subject) || bears(row.object));
    return decisions.length > 0 && [html("h2", "Pending ", soft("until you apply it")), html("ul.rows", decisions.map(pendingItem))];
  });
}

export const editing = state.read_only ? null : { ticks: ticksColumn, tickedBar, personActions, pendingOn, pendingFor };
