// The form that chooses a speedrun's category, by its settings or by its code.

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { MODES, wordsOf } from "./settings.js";
import { card, checkbox, field, notice, numberInput, select, textInput } from "./widgets.js";

const LENGTHS = [4, 5, 6, 7, 8, 9, 10, 11];
const TENTHS = { step: 0.1 };

/** `chosen` gets a promise of each new {category, first, seed}; null if a newer one overtook it. */
export function runSettings(category, first, seed, chosen) {
  const fault = h("div.stack");
  const lengths = [["", "nyt list"], ...LENGTHS.map((length) => [length, `${length} letters`])];
  const form = h(
    "form.stack",
    { onsubmit: (event) => event.preventDefault(), onchange: ({ target }) => apply(target.name) },
    h(
      "div.cluster.fields",
      field("Category code", textInput("code", "", { class: "code" }), "grow"),
      field("Seed", numberInput("seed", seed, 0, null, { placeholder: "any" })),
    ),
    h(
      "div.cluster.fields",
      field("Mode", select("mode", MODES)),
      field("Words", select("length", lengths)),
      field("How many", numberInput("count", "", 1, 1000)),
    ),
    field("Opening words, entered for you (up to five)", textInput("first", first)),
    h(
      "div.cluster.fields",
      field("Delay, seconds", numberInput("delay", "", 0, 60, TENTHS)),
      field("Penalty, seconds", numberInput("penalty", "", 0, 60, TENTHS)),
    ),
    h(
      "div.cluster",
      checkbox("Automatic Enter", "auto_enter"),
      checkbox("Blind", "blind"),
      checkbox("Hide keyboard", "hide_keyboard"),
    ),
    fault,
  );
  const inputs = Object.fromEntries([...form.querySelectorAll("[name]")].map((i) => [i.name, i]));
  let latest = 0;

  const settings = () => ({
    mode: inputs.mode.value,
    length: Number(inputs.length.value) || null,
    count: Number(inputs.count.value),
    auto_enter: inputs.auto_enter.checked,
    auto_guesses: wordsOf(inputs.first.value).length,
    delay: Number(inputs.delay.value),
    penalty: Number(inputs.penalty.value),
    blind: inputs.blind.checked,
    hide_keyboard: inputs.hide_keyboard.checked,
  });

  function showSettings({ settings }) {
    for (const [name, value] of Object.entries(settings)) {
      if (inputs[name])
        inputs[name][typeof value === "boolean" ? "checked" : "value"] = value ?? "";
    }
    inputs.first.value = wordsOf(inputs.first.value).slice(0, settings.auto_guesses).join(" ");
  }

  async function apply(changed) {
    const turn = ++latest;
    const byCode = changed === "code" || changed === "seed";
    const request = api("category", { category: byCode ? inputs.code.value : settings() });
    const settled = request.then((category) => {
      if (turn !== latest) return null;
      if (byCode) showSettings(category);
      inputs.code.value = category.code;
      fill(fault);
      return { category, first: inputs.first.value, seed: inputs.seed.value };
    });
    settled.catch((error) => turn === latest && fill(fault, notice("bad", error.message)));
    chosen(settled);
  }

  // Enter in a field commits it and goes back to the board, where the next Enter starts the run.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    document.querySelector(".boards").focus();
  });
  inputs.code.value = category.code;
  showSettings(category);
  return card("Category", form);
}
