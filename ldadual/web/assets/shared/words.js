// Numbers and years in words.

export const number = (value) => value?.toLocaleString("en") ?? "";
export const decimal = (value) => value.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const span = (first, last) => (first === last ? `${first ?? ""}` : `${first}–${last}`);

export function yearSpan({ years }) {
  const known = Object.keys(years);
  return span(known[0], known.at(-1));
}
