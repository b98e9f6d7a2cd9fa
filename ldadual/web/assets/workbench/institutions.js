// Correcting an institution: renaming it, merging others into it, and splitting addresses off.
// Each is the row `institution,TEXT,NAME`, which says that TEXT belongs to the institution NAME.

import { button, html, joined, live, replace, soft, text } from "../shared/elements.js";
import { TYPING_PAUSE } from "../shared/frame.js";
import { count, number } from "../shared/words.js";
import { pendingItem } from "./corrections.js";
import { chosen, decisionDialog, option, picker } from "./dialogs.js";
import { get } from "./server.js";
import { pendingWith, state } from "./state.js";

/** A box for a new name, which also suggests the institutions that there are. */
function nameBox(value) {
  const suggestions = html("datalist", { id: "known-institutions" });
  let pause;
  async function suggest() {
    const found = await get("views/search", { q: box.value, of: "institutions" }).catch(() => null); // saving will tell of a failure
    replace(suggestions, found?.data.groups[0]?.rows.map((row) => html("option", { value: row.key })) ?? []);
  }
  function input() {
    clearTimeout(pause);
    pause = setTimeout(suggest, TYPING_PAUSE);
  }
  const box = html("input", {
    type: "text", name: "name", value, required: "", placeholder: "The institution's name", "aria-label": "Name", autocomplete: "off", list: suggestions.id, input,
  });
  return [box, suggestions];
}

function otherName(fields, institution) {
  const name = fields.name.trim();
  if (name === institution.key) throw new Error("That is its name already.");
  return name;
}

function renameDialog(institution) {
  const [box, suggestions] = nameBox(institution.key);
  const spelling = (item) => button("button.small", [text(item.text), soft(` (${number(item.works)})`)], () => {
    box.value = item.text;
    box.focus();
  });
  decisionDialog({
    title: ["Rename ", text(institution.name)],
    lead: "Type a name, or take one of its spellings. With the name of another institution, the two become one.",
    content: [box, suggestions, html("div.spellings", institution.spellings.slice(0, 8).map(spelling))],
    confirm: "Save the name",
    rows: (fields) => [["institution", institution.key, otherName(fields, institution)]],
  });
  box.select();
}

function mergeDialog(institution) {
  const render = (other) => option(other.key, { several: true }, html("b", text(other.name)), " ", soft(joined([other.country, count(other.works, "work")], ", ")));
  decisionDialog({
    title: ["Merge into ", text(institution.name)],
    lead: "All addresses of the institutions that you tick join this one, which keeps its name.",
    content: picker({ label: "Find an institution by name or ROR id", of: "institutions", render, skip: institution.key }),
    confirm: "Merge",
    rows: (fields) => chosen(fields, "an institution").map((other) => ["institution", other, institution.key]),
  });
}

/** The dialog offers the addresses that the page lists. If the curator has narrowed that list, they
 * are all ticked. A spelling is ticked instead where it can be, since its row covers later addresses too. */
function splitDialog(institution, { movable, spelling_movable }, { spelling, has }) {
  const how = { several: true, checked: !spelling_movable && Boolean(spelling || has) };
  const options = [
    spelling_movable && option(spelling, { several: true, checked: true }, "Every address with the spelling ", html("b", text(spelling)), ", also in later updates"),
    movable.map((row) => option(row.key, how, text(row.key), " ", soft(count(row.works, "work")))),
  ];
  decisionDialog({
    title: ["Split off from ", text(institution.name)],
    lead: "The addresses that you tick go to the institution that you name, which may be a new one.",
    content: [nameBox(spelling === institution.key ? "" : spelling), html("div.options", { role: "group", "aria-label": "Addresses" }, options)],
    confirm: "Split off",
    rows: (fields) => chosen(fields, "an address").map((each) => ["institution", each, otherName(fields, institution)]),
  });
}

function splitButton(institution, list, params) {
  const possible = list.movable.length > 0 || list.spelling_movable;
  const title = possible ? "Move some of these addresses to another institution" : "There is nothing to move, or too much: narrow the list by a spelling or by words";
  return button("button", "Split off…", () => splitDialog(institution, list, params), { title, disabled: !possible && "" });
}

function actions(institution) {
  return html("div.buttons", button("button", "Rename…", () => renameDialog(institution)), button("button", "Merge with…", () => mergeDialog(institution)));
}

/** The pending decisions that name the institution, one of its spellings, or one of the `addresses` on its page. */
function pendingFor(institution, addresses) {
  const own = new Set([institution.key, ...institution.spellings.map((item) => item.text), ...[...addresses.movable, ...addresses.rows].map((row) => row.key)]);
  return live("section.card.pending", () => {
    const decisions = pendingWith((row) => row.action === "institution" && (own.has(row.mention) || row.other === institution.key));
    return decisions.length > 0 && [html("h2", "Pending ", soft("until you apply it")), html("ul.rows", decisions.map(pendingItem))];
  });
}

export const institutionEditing = state.read_only ? null : { actions, splitButton, pendingFor };
