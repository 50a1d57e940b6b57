import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { tourStep, view } from "../../state/view.js";
import { useModal } from "../../ui/Dialog.jsx";
import { IconButton } from "../../ui/IconButton.jsx";
import { Figure } from "../essay/figures.jsx";
import { STEPS } from "./steps.js";
import { goToStep } from "./touring.js";

const end = () => goToStep(0);

function readOn() {
  end();
  view.value = "how-it-works";
}

/** The step on show, over the user's work. Its figure has a world of its own, so that work is never touched. */
export function Guide() {
  const step = Math.min(tourStep.value, STEPS.length);
  const element = useModal();
  const next = useRef(/** @type {HTMLButtonElement | null} */ (null));
  // Back is disabled at the first step, and would keep the focus from the keyboard.
  useLayoutEffect(() => next.current?.focus(), [step === 1]);
  if (step === 0) return null;
  const { figure, title, says, attempt } = STEPS[step - 1];
  const isLast = step === STEPS.length;
  return (
    // The page's shortcuts must not edit the work behind.
    <dialog ref={element} class="tour-step" aria-label="Tour" onClose={end} onKeyDown={(key) => key.stopPropagation()}>
      <div class="tour-body">
        <h2 aria-live="polite">{title}</h2>
        <p aria-live="polite">
          {says} <em>{attempt}</em>
        </p>
        <Figure key={figure} id={figure} />
      </div>
      <footer>
        <IconButton icon={X} label="End the tour" onClick={end} />
        <span class="tour-count">{`${step} of ${STEPS.length}`}</span>
        {isLast && view.value !== "how-it-works" && (
          <button type="button" class="button quiet" onClick={readOn}>
            Read more
          </button>
        )}
        <button type="button" class="button" disabled={step === 1} onClick={() => goToStep(step - 1)}>
          Back
        </button>
        <button type="button" class="button primary" ref={next} onClick={isLast ? end : () => goToStep(step + 1)}>
          {isLast ? "Done" : "Next"}
        </button>
      </footer>
    </dialog>
  );
}
