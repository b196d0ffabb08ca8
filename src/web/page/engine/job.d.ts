// What the page and its workers send each other.

export type Job = {
  module: WebAssembly.Module;
  entry: "answerAny" | "answerPlay";
  request: string;
  network?: { rule: string; bytes: ArrayBuffer };
};

/** Any number of replies, and then the job's end. `lacking` is the rule whose network it needs. */
export type Outcome = string | { lacking?: string; fault?: string };
