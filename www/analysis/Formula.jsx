import katex from "katex";
import "katex/dist/katex.min.css";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * A formula in TeX, within a line or on one of its own. Screen readers get it as MathML.
 * @param {{ tex: string, display?: boolean }} props
 */
export function Formula({ tex, display = false }) {
  const place = useRef(/** @type {HTMLSpanElement | null} */ (null));
  useLayoutEffect(() => {
    if (place.current) katex.render(tex, place.current, { displayMode: display });
  }, [tex, display]);
  return <span ref={place} class={display ? "formula" : undefined} />;
}
