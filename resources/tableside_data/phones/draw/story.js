// The story so far, and adding to it.

import { button, h } from "../dom.js";
import { show, showing } from "../game.js";
import { drafts } from "../kept.js";
import { begin } from "./edits.js";
import { draftName } from "./form.js";
import { handout } from "./things.js";

/** Words that were typed for a question that has since gone are offered again. */
function narrate(/** @type {State} */ state) {
  const adjust = (/** @type {Form} */ form) => {
    const others = drafts().filter(
      ([name]) => name.startsWith(state.campaign) && name !== draftName(state, form),
    );
    const unsent = others.flatMap(([, draft]) => draft.text || []);
    if (form.prompt.kind === "Text" && !state.runs) form.prompt.ideas = unsent.reverse();
  };
  return begin(state, "narrate", { adjust });
}

/** @param {State} state @param {Story} told */
export function story(state, { chapters, earlier, handouts }) {
  const pages = chapters.map(({ title, lines }) =>
    h(
      "article",
      "card stack",
      h("h2", "name", title),
      lines.map(({ text, narrated }) => h("p", narrated ? "narrated" : "", text)),
    ),
  );
  return [
    earlier && button("", () => show({ sessions: showing.sessions + 1 }), "The session before"),
    ...pages,
    pages.length === 0 && h("p", "card quiet", "Nothing has happened yet."),
    handouts.length > 0 &&
      h(
        "section",
        "card",
        h("h3", "", "Handouts and notes"),
        handouts.map((one) => h("details", "", h("summary", "", one.name), handout(one))),
      ),
    button("main sticky", () => narrate(state), "Write narration"),
  ];
}
