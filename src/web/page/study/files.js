// Opening, pasting and saving games.

import { find, make, onChange, onClick } from "../dom.js";
import { download } from "../download.js";
import { ask } from "../engine/ask.js";
import { RefusalError } from "../engine/refusal.js";
import { ruleField } from "../fields.js";
import { copyLink, showError } from "../notices.js";
import { Collection } from "./collection.js";
import { settle, state } from "./state.js";
import { isResults, MAX_BYTES, partsOf } from "./uploads.js";

const BYTE_ORDER_MARK = "\ufeff";
const [SHORTEST_SIDE, USUAL_SIDE, LONGEST_SIDE] = [5, 15, 32];

let isRuleChosen = false;
const showRule = ruleField("assumed-rule", () => (isRuleChosen = true));

for (let side = SHORTEST_SIDE; side <= LONGEST_SIDE; side++) {
  const option = make("option", { value: side }, `${side}×${side}`);
  find("assumed-size").append(option);
  option.selected = side === USUAL_SIDE;
}

/** @param {import("../types.js").Rule} rule That of play. It is assumed until the user chooses another. */
export function proposeRule(rule) {
  if (!isRuleChosen) showRule(rule);
}

onClick("open-file", () => find("file").click());
onChange("file", async (_, field) => {
  if (field.files?.length) await open(field.files[0]).catch(showError);
  // So that the same file can be chosen again.
  field.value = "";
});
// Pasted text is sent as UTF-8. The byte order mark overrides any encoding that an SGF declares.
onClick("open-pasted", () =>
  open(new Blob([BYTE_ORDER_MARK, find("pasted", HTMLTextAreaElement).value])).catch(showError),
);
for (const id of ["save-sgf", "save-review"]) {
  onClick(id, () => settle().then(() => state.study && download("fivestone.sgf", state.study.sgf)));
}
onClick("save-psq", () => savePsq().catch(showError));
onClick("copy-study-link", () => copyLink("study-link"));

/** @param {Blob} file Its first game that can be read goes on the board. */
async function open(file) {
  const collection = new Collection(await isResults(file));
  // A copy, since a browser cannot read a file again once it has changed, as that of a match does.
  for (const part of await partsOf(file)) {
    await collection.add(new Blob([await part.slice(0, MAX_BYTES).arrayBuffer()]));
  }
  const { games } = collection;
  const first = games.find(({ listed }) => "facts" in listed) ?? games.at(0);
  if (!first) throw new RefusalError({ code: "bad-file", message: "it holds no games" });
  await collection.open(first);
  state.onOpen();
}

async function savePsq() {
  if (state.study) download("fivestone.psq", await ask("export", { sgf: state.study.sgf, format: "psq" }));
}
