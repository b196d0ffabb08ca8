// The settings beside the board.

/** @import { Level, LevelView, Opponent, PlayCommand, PlayView, SettingsForm, SettingsView } from "../types.js" */
import { describeClock } from "../board/score.js";
import { choose, find, make, onChange, onClick, rebuild } from "../dom.js";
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
 * @returns {(view: PlayView, standIn: LevelView["level"] | null) => void} Shows the settings.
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
  onChange("clock", (control) => configure({ clock: { control: control || null } }));
  onChange("swap2", (_, { checked }) => configure({ swap2: checked }));
  onClick("show-level", () => {
    find("levels", HTMLDetailsElement).open = true;
    find("levels").scrollIntoView({ block: "nearest" });
    find("levels").querySelector("summary")?.focus();
  });
  onChange("tap-twice", (_, { checked }) => configure({ tapTwice: checked }));
  onClick("reset-score", async () => (await confirm("confirmReset", "resetScore")) && submit("reset-score"));

  return (view, standIn) => {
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
    find("swap2", HTMLInputElement).checked = settings.swap2;
    showClocks(settings);
    find("levels").hidden = find("show-level").hidden = settings.opponent !== "computer";
    const [name, line] = describeLevel(view);
    [find("level-name").textContent, find("level-line").textContent] = [name, line];
    const level = standIn && say(`level.${standIn}`);
    find("show-level").textContent = level ? say("standsIn", { level }) : name;
    find("stand-in").textContent = level ? say("whyStandsIn", { level }) : "";
    choose("opponent", settings.opponent);
    choose("level", settings.level);
    choose("usual-size", settings.size);
    showRule(settings.rule);
    showSize(board);
  };
}

/** @param {SettingsView} settings */
function showClocks({ clock, usualClocks }) {
  const controls = [...new Set([...usualClocks, ...(clock ? [clock] : [])])];
  rebuild("clock", controls, () => [
    make("option", { value: "" }, say("noClock")),
    ...controls.map((value) => make("option", { value }, describeClock(value))),
  ]);
  find("clock", HTMLSelectElement).value = clock ?? "";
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
