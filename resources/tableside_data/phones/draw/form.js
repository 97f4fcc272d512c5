// A question that this phone answers.

import { button, fill, h } from "../dom.js";
import { preview, send } from "../game.js";
import { draftFor, keepDraft } from "../kept.js";
import { sleep } from "../requests.js";
import { answersAtOnce, dicePad, invitedWords, options, stepper, words } from "./controls.js";
import { asked, working } from "./question.js";
import { listing, panelOf, seatOf } from "./things.js";

const PREVIEW_MILLISECONDS = 120;

/** @param {State} state @param {Form} form */
export const draftName = (state, form) => `${state.campaign} ${form.purpose}`;

/** @param {Prompt} prompt */
const amountsOf = (prompt) =>
  prompt.kind === "Numbers" ? JSON.stringify(prompt.amounts.map((one) => [one.id, one.value])) : "";

/** Typed before a side action. @type {{question: string, amounts: string, filled: Filled} | null} */
let carried = null;

/** Numbers outlast a side action that asks for them again. @param {State} state @param {Form} form */
function carryOver(state, form) {
  if (!carried || carried.question === state.question) return;
  if (carried.amounts === amountsOf(form.prompt)) keepDraft(draftName(state, form), carried.filled);
  carried = null;
}

/** Faces outlast a change in the number of dice, and a total does not. @param {Roll} prompt @param {Filled} kept */
function diceThatStand({ count, sides }, { dice = "", rolled }) {
  return rolled?.sides === sides && (rolled.count === count || !dice.startsWith("=")) ? dice : "";
}

/** What was filled in before, as far as it still fits. @param {Form} form @param {Filled} kept */
function resumed({ prompt, guess }, kept) {
  const draft = { ...kept };
  if (prompt.kind === "Choose") {
    const allowed = prompt.options.filter((option) => !option.refusal).map((option) => option.id);
    const picks = answersAtOnce(prompt) ? [] : (kept.picks ?? prompt.chosen);
    draft.picks = picks.filter((id) => allowed.includes(id));
  } else if (prompt.kind === "Text") {
    draft.text ??= prompt.current;
  } else if (prompt.kind === "Roll") {
    draft.dice = diceThatStand(prompt, kept) || guess.join(" ");
    draft.rolled = { count: prompt.count, sides: prompt.sides };
  }
  return draft;
}

/** @param {Prompt} prompt @param {import("./controls.js").Filling} filling @param {View} view */
function controls(prompt, filling, view) {
  const { draft, change } = filling;
  switch (prompt.kind) {
    case "Choose":
      return options(prompt, filling, view);
    case "Roll":
      return dicePad(prompt, filling);
    case "Text":
      return words(prompt, filling);
    case "Number": {
      const amount = { ...prompt, id: "", label: "The number", detail: "", value: prompt.default };
      return stepper(amount, draft.number, (number) => change({ number }));
    }
    case "Numbers":
      return prompt.amounts.map((amount) =>
        stepper(amount, draft.numbers?.[amount.id], (text) =>
          change({ numbers: { ...draft.numbers, [amount.id]: text } }),
        ),
      );
    default:
      return null;
  }
}

/**
 * @param {State} state
 * @param {Form} form
 * @param {{step: Handle, close: () => void}} [edit] For a change that is filled in apart from play.
 */
export function formCard(state, form, edit) {
  const { prompt } = form;
  const name = draftName(state, form);
  carryOver(state, form);
  const kept = draftFor(name);
  const draft = resumed(form, kept ?? {});
  const previews = "preview" in prompt && prompt.preview;
  const atOnce = prompt.kind === "Choose" && answersAtOnce(prompt);
  const sums = h("div", { "aria-live": "polite" }, previews && working(form.working));
  let changed = false;
  let asking = false;

  /** One request at a time, and the last is for what stands. */
  async function workOut() {
    changed = true;
    if (asking) return;
    asking = true;
    while (changed) {
      changed = false;
      const reply = await preview(draft, edit?.step ?? "");
      if (previews && reply?.form) fill(sums, working(reply.form.working));
      await sleep(PREVIEW_MILLISECONDS);
    }
    asking = false;
  }

  /** @param {Filled} changes */
  function change(changes) {
    keepDraft(name, Object.assign(draft, changes));
    confirm.hidden = atOnce && !draft.picks?.length;
    const counts = prompt.kind === "Text" || !("text" in changes);
    if (counts && (previews || (prompt.kind === "Choose" && !atOnce))) workOut();
  }

  /** @param {string} move @param {Filled} more */
  async function submit(move = edit ? "edit" : "answer", more = {}) {
    if (card.classList.contains("sending")) return;
    card.classList.add("sending");
    if (more.side_action && draft.numbers) {
      const filled = { numbers: draft.numbers };
      carried = { question: state.question, amounts: amountsOf(prompt), filled };
    }
    const sending = send(
      { do: move, step: edit?.step, filled: { ...draft, ...more } },
      { draft: name },
    );
    if (more.side_action && draft.dice) keepDraft(name, { dice: draft.dice, rolled: draft.rolled });
    const { refusal } = await sending;
    if (refusal) {
      carried = null;
      card.classList.remove("sending");
    } else edit?.close(); // or else the next question takes its place
  }

  const confirm = button({ class: "main", hidden: atOnce }, () => submit(), prompt.confirm);
  const filling = { draft, change, submit: () => submit() };
  const others = prompt.side_actions.map(({ id, label, detail }) =>
    button(
      "",
      () => submit(undefined, { side_action: id }),
      label,
      detail && h("small", "", detail),
    ),
  );
  const rollForMe = prompt.kind === "Roll" && button("", () => submit("roll"), "Roll for me");
  const offered = !edit && state.offer.length > 0 && state.prompt.who === prompt.who;
  const useOffer = `Use the ${state.offer.join(" and ")} just thrown`;
  const inputs = controls(prompt, filling, state.view);
  const underThumb = prompt.kind === "Roll" && prompt.sides <= 12;
  const card = h(
    "section",
    `card question mine stack ${seatOf(panelOf(state.view, prompt.who ?? state.seat))}`,
    asked(prompt, state.view, previews ? null : form.working),
    form.doubt && h("p", "gold", form.doubt),
    offered && button("main", () => submit("use_offer"), useOffer),
    !underThumb && inputs,
    invitedWords(prompt, filling),
    others.length > 0 && h("div", "chips", others),
    prompt.reference && listing(prompt.reference),
    h(
      "footer",
      "",
      sums,
      underThumb && inputs,
      h("div", "row", edit && button("", edit.close, "Close"), rollForMe, confirm),
    ),
  );
  if (kept && previews) workOut();
  return card;
}
