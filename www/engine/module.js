// The WebAssembly modules, each fetched and compiled once for the page and all its workers.

import { CrashError } from "./errors.js";
import wholeAddress from "./generated/veilwalk_bg.wasm";
import leanAddress from "./generated/veilwalk_lean.wasm";

/** @param {string} address */
async function compile(address) {
  const response = await fetch(new URL(address, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Compiling while downloading needs this media type, which some static hosts do not send.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** A failed download is tried again by the next caller. @param {string} address */
function load(address) {
  const module =
    modules.get(address) ??
    compile(address).catch((error) => {
      modules.delete(address);
      throw new CrashError(`A part of the program could not be loaded: ${error.message}`);
    });
  modules.set(address, module);
  return module;
}

/** All but the charts and the readers and writers of files. The first solved picture needs no more. */
export const leanModule = () => load(leanAddress);

export const wholeModule = () => load(wholeAddress);
