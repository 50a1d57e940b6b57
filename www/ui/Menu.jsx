/** @import { ComponentChildren } from "preact" */
import { useEffect, useRef, useState } from "preact/hooks";

/**
 * A button that drops a list of others. The list closes on a choice, on Escape, and when the user turns elsewhere.
 * @param {{ label: string, face: ComponentChildren, class?: string, children: ComponentChildren }} props
 */
export function Menu({ label, face, class: className = "", children }) {
  const [open, setOpen] = useState(false);
  const root = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    if (!open) return;
    const listening = new AbortController();
    const close = () => {
      root.current?.querySelector("button")?.focus();
      setOpen(false);
    };
    const leave = (/** @type {Event} */ { target }) =>
      root.current?.contains(/** @type {Node} */ (target)) || setOpen(false);
    const chosen = (/** @type {Event} */ { target }) =>
      target instanceof Element && target.closest(".menu-item") && close();
    document.addEventListener("pointerdown", leave, listening);
    document.addEventListener("focusin", leave, listening);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && close(), listening);
    root.current?.addEventListener("click", chosen, listening);
    return () => listening.abort();
  }, [open]);
  return (
    <div class={`menu ${className}`} ref={root}>
      <button type="button" class="button quiet" aria-label={label} aria-expanded={open} onClick={() => setOpen(!open)}>
        {face}
      </button>
      {open && <div class="menu-list">{children}</div>}
    </div>
  );
}

/** @param {{ title: string, children: ComponentChildren }} props */
export function MenuGroup({ title, children }) {
  return (
    <section class="menu-group">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** @param {{ label: string, detail?: string, disabled?: boolean, onClick: () => void }} props */
export function MenuItem({ label, detail, ...attributes }) {
  return (
    <button type="button" class="menu-item" {...attributes}>
      <span>{label}</span> {detail && <small>{detail}</small>}
    </button>
  );
}
