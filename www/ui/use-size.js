import { useLayoutEffect, useState } from "preact/hooks";

/**
 * An element's size in CSS pixels, once it has one.
 * @param {import("preact").RefObject<HTMLElement | null>} element
 */
export function useSize(element) {
  const [size, setSize] = useState(/** @type {{ width: number, height: number } | undefined} */ (undefined));
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      if (width > 0 && height > 0) setSize({ width, height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}
