/** The dialogs that make an embed and an exercise of what is on show. */
import "./lecturer-dialogs.css";
import { useState } from "preact/hooks";
import { isLarge } from "../model/places.js";
import { waysOf } from "../model/ways.js";
import { bareAddress } from "../share/link.js";
import { currentLink, TextToCopy, withLink } from "../share/sharing.jsx";
import { posed, setback, solved } from "../state/answer.js";
import { scenario, title } from "../state/scenario.js";
import { settings, view } from "../state/view.js";
import { dialog } from "../ui/Dialog.jsx";
import { Check } from "../ui/fields.jsx";
import { warn } from "../ui/notices.js";
import { CONTROLS } from "./embed-controls.js";
import { usualQuestion } from "./questions.js";

/** A link may be to a public copy of the page, which need not be there yet. This is the same link to this copy. @param {string} link */
const onThisPage = (link) => bareAddress() + link.slice(link.indexOf("#"));

export const showEmbed = () => withLink((link) => (dialog.value = <EmbedDialog link={link} />));

/** @returns {(keyof typeof CONTROLS)[]} */
function offeredControls() {
  const slip = scenario.value.grid ? /** @type {const} */ (["slip"]) : [];
  if (view.value === "how-it-works") return [];
  if (view.value === "world") return ["play", "sides", "layer", "limits", ...slip, "tools"];
  return ["settings", "limits", ...slip];
}

/** @param {{ link: string }} props */
function EmbedDialog({ link }) {
  const [chosen, setChosen] = useState(["play"]);
  const offered = offeredControls();
  const named = offered.filter((name) => chosen.includes(name)).join(".");
  const src = `${link}&embed=1${named && `&controls=${named}`}`;
  // The frame is in a document of its own, where nothing loads.
  const frame = document.implementation.createHTMLDocument().createElement("iframe");
  Object.assign(frame, { src, title: title.value, width: "100%", height: "560" });
  const here = onThisPage(src);
  return (
    <TextToCopy title="Embed in a web page" text={frame.outerHTML}>
      <fieldset class="row embed-choices" aria-label="Controls to show">
        {offered.map((name) => (
          <Check
            key={name}
            label={CONTROLS[name]}
            checked={chosen.includes(name)}
            onChange={(on) => setChosen(on ? [...chosen, name] : chosen.filter((other) => other !== name))}
          />
        ))}
      </fieldset>
      <iframe key={here} class="embed-preview" title="Preview" src={here} />
    </TextToCopy>
  );
}

/** The settings that are part of the task of placing cameras. */
const PLACING = ["view", "cameras", "range", "field", "stands", "seconds", "keep-observed", "keep-cameras"];

/** The link leaves out what may tell the answer: the description, and the policies that the task does not need. @param {boolean} placesCameras */
function exerciseLink(placesCameras) {
  const { policies, expects } = scenario.value;
  const needed = policies?.filter(({ name, decoy }) => name === expects || decoy);
  const kept = Object.entries(settings.value).filter(([key]) =>
    placesCameras ? PLACING.includes(key) : key === "zoom",
  );
  const world = { ...scenario.value, description: undefined, policies: needed };
  return currentLink(world, { exercise: "1", ...Object.fromEntries(kept) });
}

/** Why the world as it stands makes no exercise, if it does not. @param {boolean} placesCameras */
function obstacle(placesCameras) {
  if (setback.value) return setback.value.message;
  if (placesCameras) return undefined;
  const outcome = solved.value?.outcome;
  if (outcome && !outcome.evaluation) return outcome.summary.reason?.text;
  if (outcome?.summary.max_reach === 0) return "No route leads from the start to a target.";
  return posed.value && isLarge(posed.value.plain) ? "It is too large to be drawn whole." : undefined;
}

export function showExercise() {
  const placesCameras = view.value === "placement";
  const why = obstacle(placesCameras);
  if (why) return warn(`This world makes no exercise yet. ${why}`);
  return withLink(
    (link) => (dialog.value = <ExerciseDialog {...{ link, placesCameras }} />),
    () => exerciseLink(placesCameras),
  );
}

/** Whether runs can be lost, and the task allows no more of that than it must. */
function demandsMostReach() {
  const { world, outcome } = solved.value ?? {};
  const { reach = 0, max_reach = 1 } = outcome?.summary ?? {};
  return !!world && reach >= max_reach - 1e-9 && [...world.reachable].some((state) => !waysOf(world).live.has(state));
}

/** @param {{ link: string, placesCameras: boolean }} props */
function ExerciseDialog({ link, placesCameras }) {
  const [question, setQuestion] = useState("");
  const asked = question.trim() ? `${link}&${new URLSearchParams({ ask: question.trim() })}` : link;
  return (
    <TextToCopy title="Make an exercise" text={asked}>
      <p>
        The student {placesCameras ? "places the cameras" : "draws the agent's routes"} in this world, which is locked,
        and sees how near the best that comes. The best is hidden until they ask for it.
      </p>
      {!placesCameras && demandsMostReach() && (
        <p class="callout">
          This task allows no avoidable risk, which drawn routes may not manage. Consider a lower reach.
        </p>
      )}
      <label class="field">
        Your question
        <textarea
          rows={3}
          placeholder={usualQuestion(scenario.value, placesCameras)}
          value={question}
          onInput={({ currentTarget }) => setQuestion(currentTarget.value)}
        />
      </label>
      <a href={onThisPage(asked)} target="_blank" rel="noopener">
        Try it as a student
      </a>
    </TextToCopy>
  );
}
