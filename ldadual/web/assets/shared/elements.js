// Builders of elements. Strings become text nodes and never markup, whatever they hold.

import { document } from "./browser.js";
import { number } from "./words.js";

export const byId = (id) => document.getElementById(id);
export const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** A function among the attributes is a listener. An attribute that is false or null is left out. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return replace(node, children);
}

export function replace(node, ...children) {
  node.replaceChildren();
  for (const child of present(children)) node.append(child);
  return node;
}

/** `html("p.soft", "text")`, or with attributes and listeners: `html("a", {href}, "text")`. */
export function html(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  return fill(node, children[0]?.constructor === Object ? children.shift() : {}, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const button = (selector, label, click, attributes = {}) =>
  html(selector, { type: "button", click, ...attributes }, label);

/** An element that `redrawLive` fills again, when decisions change while a view is shown. */
export function live(selector, draw) {
  const node = html(`${selector}.live`);
  node.redraw = () => replace(node, draw(node));
  return node.redraw();
}

export function redrawLive() {
  keepingFocus(() => document.querySelectorAll(".live").forEach((node) => node.redraw()));
}

/** If `draw` removes the control in focus, focus passes to the new one with its `data-key`,
 * together with anything that was being typed. */
export function keepingFocus(draw) {
  const before = document.activeElement;
  const around = before.parentElement?.closest("[tabindex]");
  draw();
  if (before.isConnected) return;
  const twin = before.dataset.key && document.querySelector(`[data-key="${globalThis.CSS.escape(before.dataset.key)}"]:not(:disabled)`);
  if (twin && "typed" in before.dataset) {
    twin.dataset.typed = "";
    twin.value = before.value;
  }
  if (twin && before.selectionStart != null) twin.setSelectionRange(before.selectionStart, before.selectionEnd);
  (twin || (around?.isConnected ? around : document.querySelector("main"))).focus({ preventScroll: true });
}

export const soft = (...children) => html("span.soft", children);
export const code = (text) => html("code", text);
export const key = (letter) => html("kbd", letter);
export const text = (value) => html("bdi", value);

/** A text that is not broken over two lines, if it is as short as most names are. */
export const nameText = (value) => html(value.length <= 24 ? "bdi.whole" : "bdi", value);

/** A time in ISO form, in the reader's own zone. */
export function date(time) {
  return time && html("time", { datetime: time }, new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }));
}

/** Names are joined by semicolons, since `Surname, Given` holds a comma. */
export const joined = (items, separator = "; ") => items.filter(Boolean).map((item, index) => [index > 0 && separator, item]);

export const heading = (title, ...lead) => html("div.heading", html("h1", title), present(lead).length > 0 && html("p", lead));
export const empty = (...words) => html("p.card.empty", words);
export const tile = (value, label, href) => html(`${href ? "a" : "div"}.card.tile`, { href }, html("b", value), label);
export const figure = (value, label) => value && html("div", html("b", value), label);

export function card(title, lead, ...content) {
  return html("section.card", html("div.title", html("h2", title), lead && html("p", lead)), content);
}

/** A definition list, without the terms whose value is empty. */
export function facts(entries) {
  const told = Object.entries(entries).filter(([, value]) => present([value]).length);
  return html("dl", told.map(([term, value]) => [html("dt", term), html("dd", value)]));
}

/** A list that shows its first `most` items, and the rest on request. */
export function shortList(items, most, render, selector = "ul.rows") {
  const list = html(selector, items.slice(0, most).map(render));
  const more = button("button.link.small", `Show ${number(items.length - most)} more`, () => {
    const added = items.slice(most).map(render);
    list.append(...added);
    added[0].querySelector("a")?.focus();
    more.remove();
  });
  return [list, items.length > most && more];
}
