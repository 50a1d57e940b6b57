// Bundles the page into dist/ (a static site that loads its larger parts on demand) and dist/veilwalk.html (one file).

import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";

const ENTRY = "www/main.jsx";
const ENTRY_TAG = `<script type="module" src="/${ENTRY}"></script>`;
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

/**
 * @param {"file" | "dataurl"} assets how fonts, pictures and the WebAssembly module are carried
 * @returns {import("esbuild").BuildOptions}
 */
const options = (assets) => ({
  entryPoints: [ENTRY],
  bundle: true,
  minify: true,
  format: "esm",
  target: TARGET,
  outdir: "dist/assets",
  jsx: "automatic",
  jsxImportSource: "preact",
  // Every browser we support reads WOFF2, so the older font formats are left out.
  loader: { ".wasm": assets, ".woff2": assets, ".svg": assets, ".woff": "empty", ".ttf": "empty" },
  define: {
    PUBLIC_URL: JSON.stringify(process.env.VEILWALK_PUBLIC_URL ?? ""),
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text),
  },
});

const template = await readFile("index.html", "utf8");
if (!template.includes(ENTRY_TAG)) throw new Error(`index.html must hold ${ENTRY_TAG}`);

/**
 * @param {string} head what to add to the head
 * @param {string} script what replaces the entry's tag
 */
const page = (head, script) => template.replace(ENTRY_TAG, () => script).replace("</head>", () => `${head}</head>`);

async function writeSite() {
  const { metafile } = await build({
    ...options("file"),
    splitting: true,
    entryNames: "[name]-[hash]",
    metafile: true,
  });
  const outputs = Object.entries(metafile.outputs);
  const [script, { cssBundle, imports }] = outputs.filter(([, output]) => output.entryPoint === ENTRY)[0];
  const address = (/** @type {string} */ path) => `assets/${basename(path)}`;
  const head = [
    ...(cssBundle ? [`<link rel="stylesheet" href="${address(cssBundle)}">`] : []),
    ...imports
      .filter(({ kind }) => kind === "import-statement")
      .map(({ path }) => `<link rel="modulepreload" href="${address(path)}">`),
  ];
  await writeFile("dist/index.html", page(head.join(""), `<script type="module" src="${address(script)}"></script>`));
}

async function writeSingleFile() {
  const { outputFiles = [] } = await build({ ...options("dataurl"), write: false });
  const text = (/** @type {string} */ ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  // esbuild escapes "</script"; "<!--" would also change how the HTML parser finds the script's end.
  const script = text(".js").replaceAll("<!--", "\\x3C!--");
  await writeFile(
    "dist/veilwalk.html",
    page(`<style>${text(".css")}</style>`, `<script type="module">${script}</script>`),
  );
}

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
await Promise.all([writeSite(), writeSingleFile()]);
console.log("Wrote dist/ and dist/veilwalk.html");
