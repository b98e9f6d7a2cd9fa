// What differs between the report and the workbench. Each one's start.js fills this in.

export const app = {
  /** `load(view, params)` gives a view's data, `opens(id)` and `opensInstitution(key)` say whether a
   * person or an institution has a page, `filters` whether the works can be filtered, and `whole`
   * whether all of the result is at hand. */
  source: null,
  /** The controls that correct a person, or null if this page cannot. */
  editing: null,
  /** The same for an institution. */
  institutionEditing: null,
  /** Where the answers to review questions are kept. */
  answers: null,
  /** Draws what verdicts on duplicates changed. Only the workbench has the data for that. */
  appliedVerdicts: null,
};
