// Opening the workbench.

import { app } from "../shared/app.js";
import { document } from "../shared/browser.js";
import { byId, live, replace } from "../shared/elements.js";
import { browsingViews, notice, showResult, start } from "../shared/frame.js";
import { appliedVerdicts } from "./applied.js";
import { applyButton, followApplying, showApplying } from "./applying.js";
import { editing } from "./editing.js";
import { institutionEditing } from "./institutions.js";
import { source } from "./source.js";
import { answers, POLL, poll, refreshState, state, stateListeners } from "./state.js";

// Each of these adds its views to `VIEWS`.
import "../shared/summary.js";
import "../shared/rankings.js";
import "../shared/institution.js";
import "../shared/collaboration.js";
import "../shared/lists.js";
import "../shared/search.js";
import "../shared/person.js";
import "../shared/review.js";
import "./compare.js";
import "./corrections.js";
import "./downloads.js";
import "./records.js";

Object.assign(app, { source, editing, institutionEditing, answers, appliedVerdicts });
stateListeners.push(followApplying);
showResult(state);
replace(byId("tools"), live("div.buttons", applyButton));
notice("read-only", "info", state.read_only);
if (state.applying.running) showApplying(state.applying);
start(
  {
    Browse: browsingViews(state),
    Curate: ["review", "duplicates", "corrections", "changes"],
    Export: ["downloads"],
  },
  "Search by name, id, ORCID, title, DOI, institution or affiliation",
);
addEventListener("visibilitychange", () => document.hidden || refreshState());
setTimeout(poll, POLL.idle);
