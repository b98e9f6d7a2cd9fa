// Dialogs that end in one decision.

import { document } from "../shared/browser.js";
import { button, html, joined, replace, soft, text } from "../shared/elements.js";
import { TYPING_PAUSE } from "../shared/frame.js";
import { knownBy } from "../shared/persons.js";
import { count, yearSpan } from "../shared/words.js";
import { get } from "./server.js";
import { decide } from "./state.js";
import { refusalWords } from "./wording.js";

/** `rows(fields)` gives the corrections, or throws. The dialog stays open, with the reason, if they are refused. */
export function decisionDialog({ title, lead, content, confirm, rows, done }) {
  const refusal = html("div", { role: "alert" });
  const submit = html("button.primary", confirm);
  async function save(event) {
    event.preventDefault();
    if (submit.disabled) return;
    const form = new FormData(event.target);
    const fields = { ...Object.fromEntries(form), chosen: form.getAll("chosen") };
    submit.disabled = true;
    try {
      await decide(rows(fields), { note: fields.note.trim() });
      dialog.close();
      done?.();
    } catch (error) {
      replace(refusal, html("div.notice.failed", refusalWords(error)));
      submit.disabled = false;
      submit.focus();
    }
  }
  const dialog = html("dialog", { "aria-labelledby": "dialog-title", close: () => dialog.remove() },
    html("form", { submit: save },
      html("div.heading", html("h2", { id: "dialog-title" }, title), html("p", lead)),
      content,
      html("input", { type: "text", name: "note", placeholder: "Note: why? (optional)", "aria-label": "Note", autocomplete: "off" }),
      refusal,
      html("div.buttons", button("button", "Cancel", () => dialog.close()), submit)));
  document.body.append(dialog);
  dialog.showModal();
}

export const option = (value, { checked = false, several = false }, ...label) =>
  html("label", html("input", { type: several ? "checkbox" : "radio", name: "chosen", value, checked: checked && "" }), html("div", label));

export function personOption(person, how = {}) {
  return option(person.id, how,
    html("b", text(person.name)), " ", html("code.soft", person.id), " ", soft(joined([count(person.mentions, "record"), yearSpan(person)], ", ")),
    knownBy(person));
}

/** A search box over options. It offers `suggested` until something is typed, and `always` ahead of all. Ticked boxes stay. */
export function picker({ label, of, render, suggested = [], always = [], skip }) {
  const options = html("div.options", { role: "group", "aria-label": "Choices" });
  const valueOf = (label) => label.querySelector("input").value;
  let firstFound;
  function show(items, none, more) {
    const kept = [...options.querySelectorAll("label:has([type=checkbox]:checked)")];
    const fresh = items.filter((item) => !kept.map(valueOf).includes(valueOf(item)));
    const chosen = options.querySelector("[type=radio]:checked")?.value;
    replace(options, always, kept, items.length ? fresh : html("p", none), more && html("p", "More match. Type more, or an id."));
    // A choice that was made while the search was under way must outlast its results.
    const again = [...options.querySelectorAll("[type=radio]")].find((radio) => radio.value === chosen);
    if (again) again.checked = true;
    firstFound = fresh[0];
  }
  const suggest = () => show(suggested, "Type to find another.");
  let pause;
  async function find() {
    const q = box.value.trim();
    if (!q) return suggest();
    try {
      const { data } = await get("views/search", { q, of });
      const found = new Map(data.groups.flatMap((group) => group.rows).map((row) => [row.id ?? row.key, row]));
      found.delete(skip);
      if (q === box.value.trim()) show([...found.values()].map((row) => render(row)), "Nothing matches.", data.groups.some((group) => group.total > group.rows.length));
    } catch (error) {
      show([], error.message);
    }
  }
  function input() {
    clearTimeout(pause);
    pause = setTimeout(find, TYPING_PAUSE);
  }
  /** Enter or the down arrow chooses the first match of what has been typed so far. */
  async function keydown(event) {
    if (!["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    clearTimeout(pause);
    if (box.value.trim()) await find();
    const first = (box.value.trim() ? firstFound : options)?.querySelector("input");
    if (first) Object.assign(first, { checked: true }).focus();
  }
  const box = html("input", { type: "search", placeholder: label, "aria-label": label, autocomplete: "off", spellcheck: "false", autofocus: "", input, keydown });
  suggest();
  return [box, options];
}

/** It offers the persons `likely`, of whom `preferred` is chosen already, and never the id `skip`. */
export function personPicker(skip, likely, { preferred, always, several } = {}) {
  const render = (person) => personOption(person, { checked: person.id === preferred, several });
  return picker({ label: "Find a person by name, id or ORCID", of: "persons", render, skip, suggested: likely.map(render), always });
}

export function chosen(fields, what) {
  if (!fields.chosen.length) throw new Error(`Choose ${what} first.`);
  return fields.chosen;
}
