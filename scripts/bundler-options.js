// How esbuild bundles code that runs in the page.

import { resolve } from "node:path";
import { build } from "esbuild";

const TARGET = ["chrome111", "firefox115", "safari16.4"];

// A page opened from file:// can start a worker only from a blob, and in Chromium only a classic one.
const worker = await build({
  entryPoints: ["www/engine/worker.js"],
  bundle: true,
  minify: true,
  format: "iife",
  target: TARGET,
  write: false,
});

/** Where everything is inlined, the whole module stands in for the lean one. @type {import("esbuild").Plugin} */
const oneModule = {
  name: "one module",
  setup: (build) =>
    build.onResolve({ filter: /veilwalk_lean\.wasm$/ }, () => ({
      path: resolve("www/engine/generated/veilwalk_bg.wasm"),
    })),
};

/**
 * @param {string} entry
 * @param {"file" | "dataurl"} assets how fonts and the WebAssembly module are carried
 * @returns {import("esbuild").BuildOptions}
 */
export const pageOptions = (entry, assets) => ({
  entryPoints: [entry],
  bundle: true,
  minify: true,
  format: "esm",
  target: TARGET,
  outdir: "dist/assets",
  jsx: "automatic",
  jsxImportSource: "preact",
  // Every browser we support reads WOFF2, so the older font formats are left out.
  loader: { ".wasm": assets, ".woff2": assets, ".woff": "empty", ".ttf": "empty" },
  plugins: assets === "dataurl" ? [oneModule] : [],
  define: {
    PUBLIC_URL: JSON.stringify(process.env.VEILWALK_PUBLIC_URL ?? ""),
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
  },
});
