// The settings beside the board.

/** @import { Level, Opponent, PlayCommand, PlayView, SettingsForm, SettingsView } from "../types.js" */
import { choose, find, make, onChange, onClick } from "../dom.js";
import { ruleField, sizeField } from "../fields.js";
import { say } from "../language.js";
import { confirm } from "../notices.js";

/** @type {Level[]} */
const LEVELS = ["beginner", "easy", "medium", "hard", "expert", "master"];

/** @type {Record<string, SettingsForm>} */
const ORDERS = {
  first: { alternates: false, goesFirst: true, firstMark: "X" },
  second: { alternates: false, goesFirst: false, firstMark: "X" },
  alternate: { alternates: true },
  noughts: { alternates: false, goesFirst: true, firstMark: "O" },
};

/**
 * @param {(command: PlayCommand) => void} submit
 * @returns {(view: PlayView) => void} Shows the settings.
 */
export function settingsForm(submit) {
  /** @param {SettingsForm} changes */
  const configure = (changes) => submit({ configure: changes });
  const showRule = ruleField("rule", (rule) => configure({ rule }));
  const showSize = sizeField("size", (size) => configure({ size }));
  find("level").append(...LEVELS.map(levelChoice));
  find("order").append(
    ...Object.keys(ORDERS).map((value) => make("option", { value, "data-text": `order.${value}` })),
  );

  onChange("blocking", () => submit("toggle-blocking"));
  onChange("opponent", (/** @type {Opponent} */ opponent) => configure({ opponent }));
  onChange("level", (/** @type {Level} */ level) => configure({ level }));
  onChange("usual-size", (size) => configure({ size }));
  onChange("order", (order) => configure(ORDERS[order]));
  onChange("tap-twice", (_, { checked }) => configure({ tapTwice: checked }));
  onClick("reset-score", async () => (await confirm("confirmReset", "resetScore")) && submit("reset-score"));

  return ({ settings, board }) => {
    find("blocking", HTMLInputElement).checked = settings.blocksBothEnds;
    find("tap-twice", HTMLInputElement).checked = settings.tapTwice;
    find("order", HTMLSelectElement).value = orderOf(settings);
    find("levels").hidden = settings.opponent !== "computer";
    find("level-name").textContent = say("levelIs", { level: say(`level.${settings.level}`) });
    find("level-line").textContent = say(`about.${settings.level}`);
    choose("opponent", settings.opponent);
    choose("level", settings.level);
    choose("usual-size", settings.size);
    showRule(settings.rule);
    showSize(board);
  };
}

/** @param {SettingsView} settings */
function orderOf({ alternates, goesFirst, firstMark }) {
  if (alternates) return "alternate";
  if (!goesFirst) return "second";
  return firstMark === "X" ? "first" : "noughts";
}

/** @param {Level} level */
function levelChoice(level) {
  const name = make("b", { "data-text": `level.${level}` });
  const words = make("span", {}, name, make("small", { "data-text": `about.${level}` }));
  return make("label", {}, make("input", { type: "radio", name: "level", value: level }), words);
}
