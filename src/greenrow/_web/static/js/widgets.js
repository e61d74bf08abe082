// Small pieces that the pages share.

import { fill, h } from "./dom.js";
import { capitals, whole } from "./format.js";

export const title = (name, lead) => h("div.title", h("h1", name), h("p.muted", lead));
export const card = (heading, ...content) =>
  h("section.card", heading && h("h2", heading), content);
export const note = (...text) => h("p.muted.small", text);
export const word = (text) => h("bdi.word", capitals(text));
export const badge = (text, kind = "plain") => h(`span.badge.${kind}`, text);
export const proof = (proven) => (proven ? badge("proven", "good") : badge("best found", "warn"));

/** `kind` is info, warn or bad. */
export const notice = (kind, ...content) =>
  h(`div.notice.${kind}`, { role: kind === "bad" ? "alert" : "status" }, content);

export const button = (text, onclick, kind = "plain") =>
  h(`button.button.${kind}`, { type: "button", onclick }, text);

export const linkButton = (text, href) => h("a.button", { href }, text);

/** A button that copies `text()`, and says whether it could. */
export function copyButton(label, text) {
  return button(label, async ({ target }) => {
    try {
      await navigator.clipboard.writeText(text());
      target.textContent = "Copied";
    } catch {
      target.after(h("pre", text()));
      target.remove();
    }
    setTimeout(() => (target.textContent = label), 1500);
  });
}

export const field = (label, control, kind = "plain") =>
  h(`label.field.${kind}`, h("span", label), control);

export const textInput = (name, value, more = {}) =>
  h("input", {
    name,
    value,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    ...more,
  });

export const numberInput = (name, value, min, max, more = {}) =>
  h("input", { type: "number", name, value, min, max, ...more });

export const checkbox = (label, name, checked) =>
  h("label.check", h("input", { type: "checkbox", name, checked: Boolean(checked) }), label);

/** `options` holds values, or pairs of value and label. */
export function select(name, options, chosen) {
  const option = ([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label);
  return h(
    "select",
    { name },
    options.map((o) => option(Array.isArray(o) ? o : [o, o])),
  );
}

/** A row of fields. `submit` gets their values by name. */
export function form(submit, ...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)));
  };
  return h("form.cluster.fields", { onsubmit }, fields);
}

export const submitButton = (text) => h("button.button.primary", text);

/** Headline numbers, from an object of label and value. Null values are left out. */
export function figures(values) {
  const shown = Object.entries(values).filter(([, value]) => value != null);
  return h(
    "dl.figures",
    shown.map(([label, value]) => h("div", h("dt", label), h("dd", value))),
  );
}

/** Each column is {name, cell(row, index), kind, head}; `kind` is number, wrap or text. */
export function table(label, columns, rows, size = "short") {
  const head = ({ name, kind = "text", head }) => h(`th.${kind}`, { scope: "col", ...head }, name);
  const line = (row, index) =>
    h(
      "tr",
      columns.map(({ cell, kind = "text" }) => h(`td.${kind}`, cell(row, index))),
    );
  return h(
    `div.scroller.${size}`,
    { tabindex: 0, role: "region", "aria-label": label },
    h("table", h("thead", h("tr", columns.map(head))), h("tbody", rows.map(line))),
  );
}

export const numeric = (name, cell) => ({ name, cell, kind: "number" });

/** `render(items)` for the first few items, with a button that shows more. */
export function firstFew(items, count, render) {
  const box = h("div.stack");
  const show = (shown) => {
    const rest = items.length - shown;
    const onclick = () => {
      show(shown * 5);
      box.querySelector(":scope > p > .link")?.focus({ preventScroll: true });
    };
    const more =
      rest > 0 && h("p", h("button.link", { onclick }, `Show more (${whole(rest)} left)`));
    return fill(box, render(items.slice(0, shown)), more);
  };
  return show(count);
}
