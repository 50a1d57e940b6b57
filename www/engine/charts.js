// The module's charts. They need a canvas, so they are the only part of it that runs on the main thread.

import init, { chartSvg, drawChart } from "./generated/veilwalk.js";
import { wholeModule } from "./module.js";

/** @type {Promise<unknown> | undefined} */
let started;

export async function loadCharts() {
  const module = await wholeModule();
  started ??= init({ module_or_path: module });
  await started;
  return { drawChart, chartSvg };
}
