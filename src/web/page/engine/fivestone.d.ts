// The module that wasm-bindgen generates from `src/web/worker.rs`.

type Answer = (
  request: string,
  network: (rule: string) => Uint8Array | undefined,
  send: (reply: string) => void,
) => string | undefined;

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export const answerAny: Answer;
export const answerPlay: Answer;
