/** How the page writes numbers. Exact values are in `data-value` attributes and in exports. */

/** @type {Map<number, Intl.NumberFormat>} */
const formats = new Map();

/**
 * The way in which a number is rounded so that its sentence stays true: `down` for "at least" and for the most that can
 * be achieved, `up` for "at most" and for the least. Without one it is rounded to the nearest.
 * @typedef {"down" | "up"} Direction
 */

/** The solver's usual tolerance. It cannot tell a smaller leak from none. */
export const TOLERANCE = 1e-6;

/** What floating-point arithmetic may leave in a number of about the size of 1. */
export const ROUND_OFF = 1e-11;

/** A number, or 0 if it is within a tolerance of that. @type {(value: number | string, tolerance?: number) => number} */
export const denoised = (value, tolerance = TOLERANCE) => (Math.abs(numeric(value)) <= tolerance ? 0 : numeric(value));

/** The next number of so many significant digits. A miss by round-off alone is none. @type {(number: number, digits: number, direction: Direction) => number} */
function toward(number, digits, direction) {
  const nearest = Number(number.toPrecision(digits));
  const sign = direction === "up" ? 1 : -1;
  if (sign * (number - nearest) <= ROUND_OFF * Math.abs(number)) return nearest;
  const unit = 10 ** (Math.floor(Math.log10(Math.abs(number))) + 1 - digits);
  return Number((nearest + sign * unit).toPrecision(digits));
}

/**
 * A number to a few significant digits; its integer part is never rounded away. Results write infinity as "inf".
 * @type {(value: number | string, digits?: number, direction?: Direction) => string}
 */
export function rounded(value, digits = 3, direction = undefined) {
  const given = numeric(value);
  if (Number.isNaN(given)) return "–";
  if (!Number.isFinite(given)) return given > 0 ? "∞" : "−∞";
  const size = Math.abs(given);
  const hasExponent = size !== 0 && (size < 1e-4 || size >= 1e9);
  const kept = hasExponent ? digits : Math.max(digits, Math.floor(Math.log10(size)) + 1);
  const number = direction ? toward(given, kept, direction) : given;
  if (hasExponent) return number.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
  const format = formats.get(kept) ?? new Intl.NumberFormat("en", { maximumSignificantDigits: kept });
  formats.set(kept, format);
  return format.format(number || 0);
}

/**
 * A number for a box: as a person typed it, or to six digits if it is the result of a calculation. It has no grouping.
 * @type {(value: number) => string}
 */
export function exact(value) {
  const typed = Number(value.toPrecision(10));
  const isShort = Math.abs(typed - value) <= 1e-14 * Math.abs(value);
  return `${isShort || Math.abs(value) >= 1e6 ? typed : Number(value.toPrecision(6))}`.replace("e+", "e");
}

/** @type {(value: number | string) => number} */
export const numeric = (value) => Number(typeof value === "string" ? value.replace("inf", "Infinity") : value);

/**
 * A probability as a percentage, with as many digits as it takes not to round up to certainty, and never with an
 * exponent.
 * @type {(share: number, digits?: number, direction?: Direction) => string}
 */
export function percent(share, digits = 3, direction = undefined) {
  if (share > 0 && share < 1e-6) return "<0.0001%";
  const shortfall = 1 - share;
  if (Math.abs(shortfall) <= 2e-9) return "100%";
  const needed = shortfall > 0 && shortfall < 1 ? Math.ceil(-Math.log10(shortfall) - 1e-6) : 0;
  return `${rounded(100 * share, Math.max(digits, needed), direction)}%`;
}

/** A share to a tenth of a percent, where rare is not written as never. @type {(share: number) => string} */
export function rough(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return share > 0.9995 && share < 1 - 1e-12 ? ">99.9%" : percent(Math.round(1000 * share) / 1000);
}

/**
 * Two numbers, with as many digits as it takes to tell them apart. The second is rounded in `direction`.
 * @type {(a: number, b: number, write?: typeof percent, fewest?: number, direction?: Direction) => string[]}
 */
export function apart(a, b, write = rounded, fewest = 3, direction = undefined) {
  const digits =
    [3, 4, 5, 6, 7, 8, 9].find((digits) => digits >= fewest && write(a, digits) !== write(b, digits)) ?? 10;
  return [write(a, digits), write(b, digits, direction)];
}

/**
 * Writes an amount of information, evidence or entropy, which is 0 within the solver's tolerance.
 * @type {typeof rounded}
 */
export const amount = (value, digits, direction) => rounded(denoised(value), digits, direction);

/**
 * Writes the total of a cost. Its unit is the user's, so only round-off counts as 0.
 * @type {typeof rounded}
 */
export const costTotal = (value, digits, direction) => rounded(denoised(value, ROUND_OFF), digits, direction);

/**
 * A standard deviation as it follows its mean. It is empty where the mean's digits would not show it.
 * @type {(deviation?: number | string, mean?: number | string) => string}
 */
export const plusOrMinus = (deviation = 0, mean = 0) =>
  numeric(deviation) > 1e-4 * Math.max(1e-4, Math.abs(numeric(mean))) ? `± ${rounded(deviation, 2)}` : "";

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${rounded(number)} ${noun}${rounded(number) === "1" ? "" : "s"}`;

/** Some items in a sentence: "a, b and c". @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @type {(text: string, most: number) => string} */
export const shorten = (text, most) => (text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

/** A number of runs to learn. Past a million it says only that the agent is hardly ever seen. @type {(runs: number | string) => string} */
export const runsToLearn = (runs) =>
  numeric(runs) === Infinity ? "never seen" : numeric(runs) > 1e6 ? "over a million" : rounded(runs);
