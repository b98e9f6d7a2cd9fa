// Applying the pending decisions, and following the update that does it.

import { document } from "../shared/browser.js";
import { button, html } from "../shared/elements.js";
import { notice, toast } from "../shared/frame.js";
import { go } from "../shared/router.js";
import { number } from "../shared/words.js";
import { post } from "./server.js";
import { inTurn, state } from "./state.js";
import { noticeWords } from "./wording.js";

let awaited; // the number of the update that this tab started
let appliedFrom; // the address at which it did

async function apply() {
  if (awaited) return;
  [awaited, appliedFrom] = [state.applying.number + 1, location.hash];
  try {
    await inTurn(() => post("apply", {}));
  } catch (error) {
    toast(error.message, { failed: true });
  }
  if (!state.applying.running) awaited = null; // another tab has left nothing to apply
}

export function applyButton() {
  if (state.read_only) return html("span.badge", { title: state.read_only }, "Read-only");
  const waiting = state.pending.length;
  const { running } = state.applying;
  return [
    html("a", { href: "#corrections", class: waiting ? "badge pending" : "quiet soft small" }, waiting ? `${number(waiting)} pending` : "Nothing pending"),
    button("button.primary", running ? "Applying…" : "Apply", apply, { disabled: (running || !waiting) && "", "data-key": "apply" }),
  ];
}

export function showApplying({ running, stage, done, stages, error, warnings }) {
  const close = button("button.small", "Close", () => notice("applying"));
  if (running) {
    notice("applying", "info", html("span", html("span.spinner"), html("b", "Applying: "), `${stage}…`),
      html("progress", { max: stages, value: done, "aria-label": "Progress" }));
  } else if (error) {
    notice("applying", "failed", html("div", html("b", "Nothing was applied. "), "The result and the pending decisions are as they were.", html("div", noticeWords(error))), close);
  } else {
    notice("applying", "warning", warnings.length > 0 && [html("div", html("b", "Applied, with warnings:"), warnings.map((each) => html("div", noticeWords(each)))), close]);
  }
}

/** Called when the state has changed. Returns true if it has moved on to show what the update changed. */
export function followApplying(before) {
  const now = state.applying;
  if (now.running || before.applying.running || now.number !== before.applying.number) showApplying(now);
  if (!awaited || now.number < awaited) return false;
  if (now.running) return true;
  awaited = null;
  if (now.error) return false;
  if (document.querySelector("dialog[open]") || location.hash !== appliedFrom) { // the curator has gone on working
    toast([html("span", "Applied."), html("a", { href: "#changes" }, "See what changed")]);
    return false;
  }
  toast("Applied.");
  go("#changes", { inPlace: location.hash === "#changes" });
  return true;
}
