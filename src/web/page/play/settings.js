// The settings beside the board.

/** @import { Command, Level, PlayView, Settings } from "../types.js" */
import { choose, find, make, onChange, onClick } from "../dom.js";
import { ruleField, sizeField } from "../fields.js";
import { say } from "../language.js";
import { confirm } from "../notices.js";

/** @type {Level[]} */
const LEVELS = ["beginner", "easy", "medium", "hard", "expert", "master"];

/** @type {Record<string, Partial<Settings>>} */
const ORDERS = {
  first: { alternates: false, goesFirst: true, firstMark: "X" },
  second: { alternates: false, goesFirst: false, firstMark: "X" },
  alternate: { alternates: true },
  noughts: { alternates: false, goesFirst: true, firstMark: "O" },
};

/**
 * @param {(command: Command) => void} act
 * @returns {(view: PlayView) => void} What shows the settings.
 */
export function settingsForm(act) {
  /** @param {Record<string, unknown>} changes */
  const configure = (changes) => act({ configure: changes });
  const showRule = ruleField("rule", (rule) => configure({ rule }));
  const showSize = sizeField("size", (size) => configure({ size }));
  find("level").append(...LEVELS.map(levelChoice));
  find("order").append(
    ...Object.keys(ORDERS).map((value) => make("option", { value, "data-text": `order.${value}` })),
  );

  onChange("blocking", () => act("toggle-blocking"));
  onChange("opponent", ({ value }) => configure({ opponent: value }));
  onChange("level", ({ value }) => configure({ level: value }));
  onChange("usual-size", ({ value }) => configure({ size: value }));
  onChange("order", ({ value }) => configure(ORDERS[value]));
  onChange("tap-twice", ({ checked }) => configure({ tapTwice: checked }));
  onClick("reset-score", async () => (await confirm("confirmReset", "resetScore")) && act("reset-score"));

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

/** @param {Settings} settings */
function orderOf({ alternates, goesFirst, firstMark }) {
  if (alternates) return "alternate";
  if (!goesFirst) return "second";
  return firstMark === "X" ? "first" : "noughts";
}

/** @param {Level} level */
function levelChoice(level) {
  const words = [
    make("b", { "data-text": `level.${level}` }),
    make("small", { "data-text": `about.${level}` }),
  ];
  return make(
    "label",
    {},
    make("input", { type: "radio", name: "level", value: level }),
    make("span", {}, ...words),
  );
}
