/** Hands the user a link to what they see, or the HTML that embeds it. */

import { scenario } from "../state/scenario.js";
import { exercise, settings } from "../state/view.js";
import { closeDialog, Dialog, dialog } from "../ui/Dialog.jsx";
import { rounded } from "../ui/format.js";
import { reportAs, tell, warn } from "../ui/notices.js";
import { AS_FILE, takeInTyping } from "./exports.js";
import { fragmentOf, isLocal, pageAddress, SAFE_LENGTH } from "./link.js";

const LOCAL = "It points at this computer, so others need their own copy of the page to open it.";

/** The link to a scenario and a view, unless it would be too long. By default it is to what is on show, as a whole page. */
export async function currentLink(world = scenario.value, view = unembedded()) {
  const fragment = await fragmentOf(world, view);
  return fragment && pageAddress() + fragment;
}

function unembedded() {
  const { embed: _, controls: __, ...view } = settings.value;
  return view;
}

/** @type {(use: (link: string) => unknown, make?: () => Promise<string | undefined>) => Promise<unknown>} */
export const withLink = (use, make = currentLink) =>
  takeInTyping()
    .then(() => make())
    .then(
      (link) => (link ? use(link) : warn("This world is too large for a link. Send its file instead.", AS_FILE)),
      reportAs("There is no link."),
    );

/** @type {(text: string) => Promise<boolean>} */
const copy = async (text) =>
  (await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  )) ?? false;

export const copyLink = () =>
  withLink(async (link) => {
    // A file would have an exercise's world, but not the attempt.
    const offer = exercise.value ? undefined : AS_FILE;
    if (!(await copy(link))) dialog.value = <TextToCopy title="Copy the link" text={link} />;
    else if (link.length > SAFE_LENGTH) {
      const risk = `Link copied, but at ${rounded(link.length)} characters some mail and chat programs will cut it.`;
      warn(isLocal() ? `${risk} ${LOCAL}` : risk, offer);
    } else if (isLocal()) tell(`Link copied. ${LOCAL}`, offer);
    else tell("Link copied.");
  });

/** @param {{ title: string, text: string, children?: import("preact").ComponentChildren }} props */
export function TextToCopy({ title, text, children }) {
  async function submit() {
    if (!(await copy(text)))
      return document
        .querySelector("dialog")
        ?.querySelector(/** @type {"textarea"} */ ("textarea[readonly]"))
        ?.select();
    closeDialog();
    tell("Copied.");
  }
  return (
    <Dialog title={title} onSubmit={submit}>
      {children}
      <textarea
        class="mono"
        readOnly
        rows={children ? 2 : 6}
        aria-label="Text to copy"
        value={text}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {isLocal() && <p class="callout">{LOCAL}</p>}
      <button type="submit" class="button primary" disabled={!text}>
        Copy
      </button>
    </Dialog>
  );
}
