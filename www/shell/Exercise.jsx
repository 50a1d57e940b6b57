/** An exercise: its question, its limits and the student's turn. It has no way to the rest of the page's answers. */
import "./exercise.css";
import { RoutesTurn } from "../analysis/turn/RoutesTurn.jsx";
import { open } from "../share/session.js";
import { answer } from "../state/answer.js";
import { opening, scenario } from "../state/scenario.js";
import { linked, revealed, view } from "../state/view.js";
import { listed } from "../ui/format.js";
import { lazily } from "../ui/on-demand.js";
import { limitsOf, usualQuestion } from "./questions.js";

const CamerasTurn = lazily(() => import("../analysis/placement/YourTurn.jsx"), "CamerasTurn");

/** The lecturer's own words. The world's description is never shown, since it may tell the answer. */
const question = linked("ask", "");

export function Exercise() {
  const placesCameras = view.value === "placement";
  const limits = placesCameras || !answer.value ? [] : limitsOf(scenario.value, answer.value.outcome.summary);
  return (
    <main class="exercise" data-view="exercise" key={opening.value}>
      <div class="exercise-task">
        <h2>{question.value || usualQuestion(scenario.value, placesCameras)}</h2>
        <p class="hint">{limits.length > 0 && `It must ${listed(limits)}.`}</p>
        {revealed.value && (
          <button type="button" class="link" onClick={() => open(scenario.value)}>
            Explore this world
          </button>
        )}
      </div>
      {placesCameras ? <CamerasTurn /> : <RoutesTurn />}
    </main>
  );
}
