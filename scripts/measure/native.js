import { execFileSync } from "node:child_process";

/** Runs the command line's release build, and returns what it prints. @param {string[]} options */
export const veilwalk = (...options) =>
  execFileSync("cargo", ["run", "--quiet", "--locked", "--release", "--bin", "veilwalk", "--", ...options], {
    encoding: "utf8",
    maxBuffer: 2 ** 29,
  });
