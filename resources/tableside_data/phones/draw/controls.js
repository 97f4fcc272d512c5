// The controls for each kind of question. They change a draft, and say when they have.

import { button, fill, h } from "../dom.js";
import { die, emblem, FUDGE, faceOf } from "./things.js";

/**
 * @typedef {object} Filling
 * @property {Filled} draft
 * @property {(changes: Filled) => void} change
 * @property {() => unknown} submit
 */

/** One tap answers, unless there are odds to look at first, or much is at stake. */
export const answersAtOnce = (/** @type {Choose} */ { least, most, preview }) =>
  least === 1 && most === 1 && !preview;

/** @param {Choose} prompt @param {Filling} filling @param {View} view */
export function options(prompt, { draft, change, submit }, view) {
  const mark = () => {
    for (const [at, option] of prompt.options.entries()) {
      const ticked = draft.picks?.includes(option.id) ?? false;
      if (!answersAtOnce(prompt) || option.grave)
        buttons[at]?.setAttribute("aria-pressed", `${ticked}`);
    }
  };
  /** @param {Choice} option */
  const pick = (option) => {
    const others = draft.picks?.filter((id) => id !== option.id) ?? [];
    const single = prompt.least === 1 && prompt.most === 1;
    const off = !single && draft.picks?.includes(option.id);
    change({ picks: off ? others : [...(prompt.most > 1 ? others : []), option.id] });
    mark();
    if (answersAtOnce(prompt) && !option.grave) submit();
  };
  const buttons = prompt.options.map((option) =>
    button(
      { class: `option${option.grave ? " grave" : ""}`, disabled: option.refusal !== "" },
      () => pick(option),
      faceOf(view, option.id) ?? (option.emblem && emblem(option.emblem)),
      h(
        "span",
        "",
        h("b", "", option.label),
        [option.detail, option.refusal].map((text) => text && h("small", "", text)),
        option.note && !option.refusal && h("small", "note", option.note),
      ),
    ),
  );
  mark();
  return h("div", { class: "stack close", role: "group", "aria-label": prompt.title }, buttons);
}

/**
 * @param {string} label @param {string} text @param {(text: string) => void} typed
 * @param {import("../dom.js").Attributes} more
 */
function field(label, text, typed, more = {}) {
  const attributes = { "aria-label": label, autocomplete: "off", dir: "auto", ...more };
  const input = h("rows" in more ? "textarea" : "input", attributes);
  input.value = text;
  input.addEventListener("input", () => typed(input.value));
  return input;
}

const MOST_BUTTONS = 20;
const MOST_SLOTS = 40;

/** A pad of faces; for dice with too many, or for a total, a field. */
export function dicePad(/** @type {Roll} */ prompt, /** @type {Filling} */ { draft, change }) {
  const { sides, total, count, gathered } = prompt;
  const wanted = count - gathered.length;
  const isTotal = () => draft.dice?.startsWith("=") ?? false;
  const faces = () => (isTotal() ? [] : (draft.dice?.match(/\d+/g) ?? []).map(Number));
  /** Fudge dice are given as the faces of D6s. @param {number} face */
  const shown = (face) =>
    prompt.fudge ? die(Math.floor((face - 3) / 2), FUDGE) : die(face, sides);
  const slots = h("div", { class: "dice", role: "status" });
  const draw = () => {
    const own = [...gathered, ...faces()];
    const empty = Array.from({ length: Math.min(count - own.length, MOST_SLOTS) }, () => 0);
    fill(
      slots,
      prompt.dice.map(({ value, sides, mark }) => die(value, sides, mark)),
      own.map(shown),
      empty.map(() => die(0, sides, "empty")),
    );
  };
  /** @param {string} dice */
  const write = (dice) => {
    change({ dice });
    draw();
  };
  /** Once all the dice are there, a tap starts afresh. @param {number} value */
  const add = (value) => {
    const before = faces().length < wanted ? faces() : [];
    sum.value = "";
    write([...before, value].join(" "));
  };
  const rubOut = () => write(faces().slice(0, -1).join(" "));
  const orTotal = `Or the ${total?.label}${gathered.length > 0 ? ` of all ${count}` : ""}`;
  const sum = field(
    orTotal,
    isTotal() ? (draft.dice?.slice(1) ?? "") : "",
    (text) => write(text.trim() && `=${text}`),
    {
      inputmode: total && total.least < 0 ? "text" : "numeric",
      placeholder: orTotal,
    },
  );
  const values = Array.from({ length: sides > MOST_BUTTONS ? 0 : sides }, (_, at) => at + 1);
  const keys = (prompt.fudge ? [1, 3, 6] : values).map((value) =>
    button("key", () => add(value), shown(value)),
  );
  const name = wanted > 1 ? "The dice, with commas between them" : `The D${sides}`;
  const back = { class: "square", "aria-label": "Rub out the last die" };
  draw();
  return [
    h("div", "row spread", slots, keys.length > 0 && button(back, rubOut, "⌫")),
    prompt.tens_and_ones && h("p", "quiet", "Tap the tens die first."),
    keys.length
      ? h("div", { class: "pad", role: "group", "aria-label": "Faces" }, keys)
      : field(name, faces().join(", "), write, { inputmode: "decimal", placeholder: name }),
    total && count > 1 && sum,
  ];
}

/** @param {Amount} amount @param {string | undefined} text @param {(text: string) => void} typed */
export function stepper({ label, detail, value, least, most, changing }, text, typed) {
  /** Where a sign would change the count, a negative number is set with "=". */
  const written = (/** @type {number} */ number) => `${changing && number < 0 ? "=" : ""}${number}`;
  const input = field(label, text ?? written(value), typed, {
    inputmode: least < 0 ? "text" : "numeric",
  });
  input.addEventListener("focus", () => input.select());
  /** @param {number} by */
  const step = (by) => {
    const shown = Number(input.value.replace("=", "").replace("−", "-") || value);
    const now = Number.isInteger(shown) ? shown : value;
    input.value = written(Math.min(most, Math.max(least, now + by)));
    typed(input.value);
  };
  return h(
    "div",
    "stepper",
    h("span", "", h("b", "", label), detail && h("small", "", detail)),
    button({ class: "square", "aria-label": `Less: ${label}` }, () => step(-1), "−"),
    input,
    button({ class: "square", "aria-label": `More: ${label}` }, () => step(1), "+"),
  );
}

const MOST_IDEAS = 8;

/** @param {Words} prompt @param {Filling} filling */
export function words(prompt, { draft, change, submit }) {
  const lines = prompt.paragraphs ? { rows: 5 } : { enterkeyhint: "send" };
  const input = field(prompt.title, draft.text ?? "", (text) => change({ text }), {
    placeholder: prompt.default,
    autocapitalize: prompt.preview ? "off" : "sentences",
    spellcheck: String(!prompt.preview),
    ...lines,
  });
  if (input instanceof HTMLInputElement) {
    input.addEventListener("keydown", (key) => key.key === "Enter" && !key.isComposing && submit());
  }
  /** Prose that has been typed stays. @param {string} idea */
  const take = (idea) => {
    input.value = prompt.paragraphs && input.value ? `${input.value}\n\n${idea}` : idea;
    change({ text: input.value });
  };
  const ideas = prompt.ideas.slice(0, MOST_IDEAS).map((idea) => button("", () => take(idea), idea));
  return [input, ideas.length > 0 && h("div", "chips", ideas)];
}

/** @param {Prompt} prompt @param {Filling} filling */
export function invitedWords({ invites }, { draft, change }) {
  const label = "In your own words, if you like";
  const more = { rows: 2, placeholder: label };
  return invites && field(label, draft.text ?? "", (text) => change({ text }), more);
}
