// The GM's prepared scenes: what is in each, and putting it on the table.

import { button, h } from "../dom.js";
import { send, show } from "../game.js";
import { handout } from "./things.js";

const STATUSES = { waiting: "", playing: "On the table", played: "Played", skipped: "Skipped" };

/** @param {Move} move */
async function play(move) {
  if (!(await send(move)).refusal) show({ tab: "play" });
}

/** @param {string} title @param {import("../dom.js").Children} content */
const part = (title, content) => h("section", "card stack close", h("h3", "", title), content);

/** @param {string} text */
export const notes = (text) => text && part("Your notes", h("p", "prose", text));

/** @param {Prepared} one @param {number} scene */
function sceneOf({ title, status, text, notes: own, foes, handouts }, scene) {
  const cast = foes.map(({ name, count, hidden, summary, notes: about }) =>
    h(
      "div",
      "",
      h("b", "", count > 1 ? `${name} × ${count} ` : `${name} `),
      hidden && h("span", "secret", "Hidden"),
      h("small", "", summary),
      about && h("p", "prose", about),
    ),
  );
  const papers = handouts.map((one, at) =>
    h(
      "details",
      "",
      h("summary", "", one.name),
      h(
        "div",
        "stack close",
        handout(one),
        button(
          "",
          () => play({ do: "show_handout", scene, handout: at }),
          one.shown ? "Show it again" : "Show it",
        ),
      ),
    ),
  );
  const skip = status === "waiting" ? "Skip" : "Put back";
  return h(
    "details",
    "sheet",
    h(
      "summary",
      { class: "card row spread", "data-name": `${scene} ${title}` },
      h("b", "name", `${scene + 1}. ${title}`),
      STATUSES[status] && h("span", "status", STATUSES[status]),
    ),
    h(
      "div",
      "stack close",
      status !== "playing" &&
        h(
          "div",
          "row",
          button("", () => send({ do: "skip_scene", scene }), skip),
          button("main", () => play({ do: "play_scene", scene }), "Put it on the table"),
        ),
      text && part("Read aloud", h("p", "prose", text)),
      notes(own),
      cast.length > 0 && part("Foes", cast),
      papers.length > 0 && part("Handouts", papers),
    ),
  );
}

/** @param {Prepared[]} all */
export function prepared(all) {
  const none = "Nothing is prepared. Choose Prepare at the computer, to write or load scenes.";
  return all.length ? all.map(sceneOf) : h("p", "card quiet", none);
}
