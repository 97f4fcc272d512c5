// Changing things by hand. What a change asks is filled in here, while the game goes on.

import { button, byId, fill, h, settle } from "../dom.js";
import { preview, send, show, showing } from "../game.js";
import { draftFor, keep, kept } from "../kept.js";
import { sleep } from "../requests.js";
import { draftName, formCard } from "./form.js";
import { emblem } from "./things.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("edit"));

export const closeEdit = () => dialog.close();

const placeOf = (/** @type {State} */ { campaign, seat }) => `${campaign} ${seat}`;
const forgetEdit = () => keep("editing", null);
dialog.addEventListener("cancel", forgetEdit);

/** @param {State} state @param {Handle} step @param {Form} form */
function openEdit(state, step, form) {
  const close = () => {
    forgetEdit();
    closeEdit();
    settle();
  };
  keep("editing", { step, place: placeOf(state), tab: showing.tab });
  fill(dialog, formCard(state, form, { step, close }));
  dialog.showModal();
}

/**
 * Back to what was being filled in before a reload, or before the app was restarted.
 * @param {() => State | null} shown @param {(tab: Tab) => void} turnTo
 */
export async function resumeEdit(shown, turnTo) {
  const { step, place, tab } = kept("editing") ?? {};
  /** @type {Reply | null} */
  let reply = null;
  for (let state = shown(); state && placeOf(state) === place; state = shown()) {
    if (reply) {
      if (!reply.form || dialog.open || !draftFor(draftName(state, reply.form))) return;
      turnTo(tab);
      return openEdit(state, step, reply.form);
    }
    reply = await preview({}, step);
    if (!reply) await sleep(400);
  }
}

/**
 * @param {State} state @param {Handle} step
 * @param {{adjust?: (form: Form) => void, repeats?: boolean}} how
 */
export async function begin(state, step, { adjust, repeats } = {}) {
  const reply = await send({ do: "begin", step }, { repeats });
  if (reply.form && !dialog.open) {
    adjust?.(reply.form);
    openEdit(state, step, reply.form);
  }
  return !(reply.form || reply.refusal);
}

/** Roll, minus, plus and remove, as far as this phone may. */
export function editButtons(
  /** @type {State} */ state,
  /** @type {Edits | null} */ edits,
  /** @type {string} */ name,
) {
  /** @type {[Handle | null | undefined, string, string][]} */
  const all = [
    [edits?.roll, "Roll", "rolling-dices"],
    [edits?.less, "Less", "−"],
    [edits?.more, "More", "+"],
    [edits?.remove, "Remove", "×"],
  ];
  const buttons = all.flatMap(([step, what, sign]) => {
    const attributes = { class: "square", "aria-label": `${what}: ${name}` };
    const act = () => {
      if (what === "Roll") show({ tab: "play" });
      if (step) begin(state, step, { repeats: what === "Less" || what === "More" });
    };
    return step ? button(attributes, act, what === "Roll" ? emblem(sign) : sign) : [];
  });
  return buttons.length > 0 && h("span", "edits", buttons);
}

/**
 * A line that a tap changes, with its buttons beside it.
 * @param {State} state @param {Edits | null} edits @param {string} name
 * @param {import("../dom.js").Children[]} content
 */
export function editable(state, edits, name, ...content) {
  const change = edits?.change;
  const line = change
    ? button("line", () => begin(state, change), ...content)
    : h("div", "line", ...content);
  return h("div", "editable", line, editButtons(state, edits, name));
}
