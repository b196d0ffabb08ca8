// The module that wasm-bindgen generates from `src/web/worker.rs`.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function weightsFor(request: string): string | undefined;
export function answer(request: string, weights: Uint8Array | undefined, send: (reply: string) => void): void;
