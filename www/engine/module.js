// The WebAssembly module, fetched and compiled once for the page and all its workers.

import { CrashError } from "./errors.js";
import address from "./generated/veilwalk_bg.wasm";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const response = await fetch(new URL(address, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Compiling while downloading needs this media type, which some static hosts do not send.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

export function compiledModule() {
  compiled ??= compile().catch((error) => {
    compiled = undefined;
    throw new CrashError(`The solver could not be loaded: ${error.message}`);
  });
  return compiled;
}
