// The settings beside the board.

/** @import { Level, LevelView, Opponent, PlayCommand, PlayView, SettingsForm, SettingsView } from "../types.js" */
import { choose, find, make, onChange, onClick } from "../dom.js";
import { ruleField, sizeField } from "../fields.js";
import { say, translate } from "../language.js";
import { confirm } from "../notices.js";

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
  const slider = find("rating", HTMLInputElement);
  find("order").append(
    ...Object.keys(ORDERS).map((value) => make("option", { value, "data-text": `order.${value}` })),
  );

  onChange("blocking", () => submit("toggle-blocking"));
  onChange("opponent", (/** @type {Opponent} */ opponent) => configure({ opponent }));
  onChange("level", (/** @type {Level} */ level) => configure({ level }));
  onChange("rating", (rating) => configure({ level: `elo${Number(rating)}` }));
  slider.addEventListener("input", () => (find("rating-number").textContent = slider.value));
  onChange("match-strength", (_, { checked }) => configure({ matchesStrength: checked }));
  onChange("usual-size", (size) => configure({ size }));
  onChange("order", (order) => configure(ORDERS[order]));
  onChange("tap-twice", (_, { checked }) => configure({ tapTwice: checked }));
  onClick("reset-score", async () => (await confirm("confirmReset", "resetScore")) && submit("reset-score"));

  return (view) => {
    const { settings, board, levels } = view;
    if (!find("level").hasChildNodes())
      find("level").append(...levels.map((it) => levelChoice(it, slider.max)));
    // A redraw for the computer's move must not pull the knob from under the finger.
    if (!slider.matches(":active"))
      find("rating-number").textContent = slider.value = String(settings.rating);
    find("match-strength", HTMLInputElement).checked = settings.matchesStrength;
    find("blocking", HTMLInputElement).checked = settings.blocksBothEnds;
    find("tap-twice", HTMLInputElement).checked = settings.tapTwice;
    find("order", HTMLSelectElement).value = orderOf(settings);
    find("levels").hidden = settings.opponent !== "computer";
    [find("level-name").textContent, find("level-line").textContent] = describeLevel(view);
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

/** @param {PlayView} view @returns The heading of the levels, and the line under it. */
function describeLevel({ settings: { level, rating, matchesStrength }, levels, nextRating }) {
  const name = levels.find((named) => named.level === level)?.level;
  if (name) return [say("levelIs", { level: say(`level.${name}`) }), say(`about.${name}`)];
  const about = say(matchesStrength ? "aboutMatchStrength" : "aboutRating");
  return [say("ratingIs", { rating }), nextRating ? say("nextRating", { rating: nextRating }) : about];
}

/**
 * @param {LevelView} named
 * @param {string} top The slider's highest rating.
 */
function levelChoice({ level, elo }, top) {
  const parts = [
    make("b", { "data-text": `level.${level}` }),
    make("small", { "data-text": `about.${level}` }),
  ];
  parts.forEach(translate);
  const words = make("span", {}, ...parts);
  const rating = make("span", { class: "elo" }, elo ? String(elo) : `${top}+`);
  return make("label", {}, make("input", { type: "radio", name: "level", value: level }), words, rating);
}
