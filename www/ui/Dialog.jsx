/** @import { ComponentChildren } from "preact" */
import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./IconButton.jsx";

/** The dialog that is open. The shell renders it. */
export const dialog = signal(/** @type {ComponentChildren} */ (undefined));

export function closeDialog() {
  dialog.value = undefined;
}

/** The ref for a `<dialog>` that is modal for as long as it is on the page. The focus then goes back to where it was. */
export function useModal() {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return element;
}

/** A modal form. @param {{ title: string, onSubmit?: (form: FormData) => void, children: ComponentChildren }} props */
export function Dialog({ title, onSubmit, children }) {
  const element = useModal();
  return (
    <dialog ref={element} aria-label={title} onClose={closeDialog}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.(new FormData(event.currentTarget));
        }}
      >
        <h2>{title}</h2>
        {children}
        <IconButton icon={X} label="Close" onClick={closeDialog} />
      </form>
    </dialog>
  );
}
