// The worker's requests, run in this process on the built WebAssembly module.

import { readFileSync } from "node:fs";
import { initSync } from "../../www/engine/generated/veilwalk.js";
import { requests } from "../../www/engine/requests.js";

initSync({ module: readFileSync(new URL("../../www/engine/generated/veilwalk_bg.wasm", import.meta.url)) });

const quiet = { update() {}, interruption: async () => undefined };

export const ask = (name, scenario, input = {}, channel = quiet) =>
  requests[name]({ scenario: typeof scenario === "string" ? scenario : JSON.stringify(scenario), ...input }, channel);

export const referenceCase = (name) =>
  JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url), "utf8"));
