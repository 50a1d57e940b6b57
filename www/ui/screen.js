/** What the screen is like, as signals. */
import { signal } from "@preact/signals";

/** Whether a media query holds. @param {string} query */
export function matching(query) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

export const reducedMotion = matching("(prefers-reduced-motion: reduce)");

/** Whether the page has its layout for phones, with the panels in a sheet. The style sheets use the same query. */
export const narrow = matching("(max-width: 860px), (max-height: 480px)");

/** Whether the bar under the map lacks room for the colours' scale. The style sheets use the same query. */
export const compact = matching("(max-width: 1240px), (max-height: 480px)");

/** Changes whenever a canvas must be drawn again though its content is the same: a new pixel ratio, or a new font. */
export const screenChanges = signal(0);

function watchPixelRatio() {
  screenChanges.value++;
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchPixelRatio, { once: true });
}
watchPixelRatio();
document.fonts.addEventListener("loadingdone", () => screenChanges.value++);
