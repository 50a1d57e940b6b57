/** A link is the core's `#v1=…` for the scenario, then the view's settings as `&key=value`. */
/** @import { Scenario } from "../engine/types.js" */
import { fromLink, toLink } from "../engine/index.js";
import { textOf } from "../engine/scenario-text.js";

/** Mail and chat programs are known to cut links longer than this. */
export const SAFE_LENGTH = 2000;

/** Beyond this, a link is too long for some browsers. */
const LONGEST = 64_000;

/** No text longer than this compresses to a link that fits, so it is not tried. */
const LONGEST_TEXT = 4_000_000;

/** `undefined` stands for a link that would be too long. @type {WeakMap<Scenario, string | undefined>} */
const fragments = new WeakMap();

/** The part of a link from `#` on, unless it would be too long. @type {(scenario: Scenario, view: Record<string, string>) => Promise<string | undefined>} */
export async function fragmentOf(scenario, view) {
  if (!fragments.has(scenario) && textOf(scenario).length <= LONGEST_TEXT) {
    const written = await toLink(scenario);
    fragments.set(scenario, written.length > LONGEST ? undefined : written);
  }
  const [fragment, query] = [fragments.get(scenario), new URLSearchParams(view).toString()];
  return fragment && fragment + (query && `&${query}`);
}

/** Whether a text is a link of ours, of any version, even one that is cut short. @type {(text: string) => boolean} */
export const isLink = (text) => /^[^\s"]*(#|%23)v\d+((=|%3D)\S*)?$/i.test(text.trim());

/** A link's settings, the scenario's first. Chat programs escape "=" and "&", some of them as HTML. @param {string} link */
function settingsIn(link) {
  const fragment = link.trim().replace(/^.*?(#|%23)(?=v\d)/i, "");
  const plain = /^v\d+%3D/i.test(fragment) ? fragment.replace(/%(3D|26|25)/gi, decodeURIComponent) : fragment;
  return [...new URLSearchParams(plain.replaceAll("&amp;", "&"))];
}

/** The scenario and the view in a link. The scenario keeps that link until it is edited. @param {string} link */
export async function readLink(link) {
  const [[version, payload], ...view] = settingsIn(link);
  const scenario = await fromLink(`#${version}=${payload}`);
  fragments.set(scenario, `#${version}=${payload.replace(/[^\w-]/g, "")}`);
  return { scenario, view: Object.fromEntries(view) };
}

/** The address of this copy of the page, without a link's scenario. */
export const bareAddress = () => location.href.split("#")[0];

/** The address of the page as others would open it. */
export const pageAddress = () => (PUBLIC_URL || location.href).split("#")[0];

/** Whether that address works on this computer alone. */
export function isLocal() {
  const { protocol, hostname } = new URL(pageAddress(), location.href);
  return protocol === "file:" || /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$|\.localhost$/.test(hostname);
}
