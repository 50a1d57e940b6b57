/** A link is the core's `#v1=…` for the scenario, then the view's settings as `&key=value`. */
/** @import { Scenario } from "../engine/types.js" */
import { toLink } from "../engine/index.js";
import { textOf } from "../engine/scenario-text.js";

/** Mail and chat programs are known to cut links longer than this. */
export const SAFE_LENGTH = 2000;

/** Beyond this, a link is too long for some browsers. */
const LONGEST = 64_000;

/** No text longer than this compresses to a link that fits, so it is not tried. */
const LONGEST_TEXT = 4_000_000;

/** @type {WeakMap<Scenario, string>} */
const fragments = new WeakMap();

/** The part of a link from `#` on, unless it would be too long. @type {(scenario: Scenario, view: Record<string, string>) => Promise<string | undefined>} */
export async function fragmentOf(scenario, view) {
  if (textOf(scenario).length > LONGEST_TEXT) return undefined;
  const fragment = fragments.get(scenario) ?? (await toLink(scenario));
  fragments.set(scenario, fragment);
  const query = new URLSearchParams(view).toString();
  return fragment.length > LONGEST ? undefined : fragment + (query && `&${query}`);
}

/** @type {(link: string) => Record<string, string>} */
export const viewIn = (link) =>
  Object.fromEntries([...new URLSearchParams(link.slice(link.indexOf("#") + 1))].slice(1));

/** Whether a text is a link of ours, of any version. @type {(text: string) => boolean} */
export const isLink = (text) => /^\S*#v\d+=\S*$/.test(text.trim());

/** The address of the page as others would open it. */
export const pageAddress = () => (PUBLIC_URL || location.href).split("#")[0];

/** Whether that address works on this computer alone. */
export function isLocal() {
  const { protocol, hostname } = new URL(pageAddress(), location.href);
  return protocol === "file:" || /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$|\.localhost$/.test(hostname);
}
