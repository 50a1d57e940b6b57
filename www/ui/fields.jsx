/** The form controls. Each has a visible label. */
/** @import { ComponentChildren } from "preact" */
import { useId, useRef, useState } from "preact/hooks";
import { exact, shorten } from "./format.js";
import { tell } from "./notices.js";
import { readNumber } from "./read-number.js";
import { Refusal, refuse } from "./refusal.js";
import { noteTyping } from "./typing.js";
import { useSliding } from "./use-sliding.js";

/** @typedef {{ value: number | undefined, min?: number, max?: number, integer?: boolean, placeholder?: string, live?: boolean }} Numeric `live` reports a number while it is being typed. */

/**
 * A text box that reports its text on Enter or on leaving. What is being typed survives any rendering meanwhile.
 * `onChange` refuses a text by returning `refuse(reason)`, and may return nothing else.
 * @param {{ value: string, onChange: (text: string) => Refusal | undefined | void, onType?: (text: string) => void } & Record<string, unknown>} props
 */
export function TextBox({ value, onChange, onType, ...attributes }) {
  const [draft, setDraft] = useState(/** @type {string | undefined} */ (undefined));
  const latest = useRef({ onChange, changed: false });
  latest.current.onChange = onChange;

  /** @type {(box: HTMLInputElement, leaving: boolean) => boolean} */
  function report(box, leaving) {
    if (!latest.current.changed) return true;
    const text = box.value.trim();
    latest.current.changed = false;
    const reply = latest.current.onChange(text);
    const refusal = reply instanceof Refusal && reply.reason;
    if (refusal && !leaving) {
      latest.current.changed = true;
      box.setCustomValidity(refusal);
      return box.reportValidity();
    }
    if (refusal) tell(`“${shorten(text, 30)}” was not used. ${refusal}`);
    box.setCustomValidity("");
    setDraft(undefined);
    return true;
  }
  return (
    <input
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      {...attributes}
      value={draft ?? value}
      onInput={({ currentTarget: box }) => {
        box.setCustomValidity("");
        latest.current.changed = true;
        setDraft(box.value);
        onType?.(box.value);
        noteTyping({ box, report: () => report(box, true) });
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.isComposing && !report(event.currentTarget, false)) event.preventDefault();
      }}
      onChange={({ currentTarget: box }) => report(box, document.activeElement !== box)}
      onBlur={({ currentTarget }) => report(currentTarget, true)}
    />
  );
}

/** @param {Numeric & { id: string, onChange: (value: number) => void, onClear?: () => void }} props */
function NumberBox({ value, min, max, integer, live, onChange, onClear, ...attributes }) {
  /** In a live box, the value before the typing began. */
  const before = useRef(/** @type {number | undefined} */ (undefined));
  /** @param {string} text */
  function read(text) {
    if (onClear && (text === "" || text === attributes.placeholder)) return void onClear();
    const number = readNumber(text, { min, max, integer });
    if (typeof number !== "string") return void onChange(number);
    // What was reported on the way to this text, such as the 5 of "5x", is refused with it.
    if (before.current !== undefined) onChange(before.current);
    return refuse(number);
  }
  /** @param {string} text */
  function type(text) {
    before.current ??= value;
    read(text);
  }
  /** @param {string} text */
  function enter(text) {
    const refusal = read(text);
    before.current = undefined;
    return refusal;
  }
  const text = value === undefined ? "" : exact(value);
  return (
    <TextBox
      class="number"
      inputmode="decimal"
      {...attributes}
      value={text}
      onChange={enter}
      onType={live ? type : undefined}
    />
  );
}

/** @param {Numeric & { label: string, bare?: boolean, onChange: (value: number) => void, onClear?: () => void }} props */
export function NumberField({ label, bare, ...box }) {
  const id = useId();
  return (
    <div class="field inline">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      <NumberBox id={id} {...box} />
    </div>
  );
}

/**
 * A slider with a box for the exact number, or with `text` a plain readout. `box` overrides the box's properties, for
 * a setting whose slider covers only the useful range.
 * @param {object} props
 * @param {string} props.label
 * @param {number} props.value
 * @param {number} props.min
 * @param {number} props.max
 * @param {number} props.step
 * @param {(value: number) => void} props.onInput
 * @param {string} [props.text]
 * @param {string} [props.spoken] What a screen reader says for the value.
 * @param {string} [props.hint]
 * @param {boolean} [props.disabled]
 * @param {Partial<Parameters<typeof NumberBox>[0]>} [props.box]
 */
export function Slider({ label, value, min, max, step, onInput, text, spoken = text, hint, box, disabled }) {
  const id = useId();
  const sliding = useSliding(value, onInput);
  const filled = `${(100 * (Math.min(max, Math.max(min, value)) - min)) / (max - min)}%`;
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      {text === undefined ? (
        <NumberBox id={id} value={value} min={min} max={max} onChange={onInput} {...box} />
      ) : (
        <span class="readout">{text}</span>
      )}
      <input
        type="range"
        id={text === undefined ? undefined : id}
        aria-label={label}
        aria-valuetext={spoken}
        style={{ "--filled": filled }}
        {...{ min, max, step, value, disabled }}
        {...sliding}
      />
      {hint !== undefined && <p class="hint">{hint}</p>}
    </div>
  );
}

/** @typedef {{ label: string, value: string, options: Record<string, string>, onChange: (value: any) => void, bare?: boolean }} Options */

/** A few options side by side. `bare` hides the label from sight. @param {Options} props */
export function Choice({ label, value, options, onChange, bare }) {
  const name = useId();
  return (
    <fieldset class="field choice">
      <legend class={bare ? "unseen" : undefined}>{label}</legend>
      <div class="segments">
        {Object.entries(options).map(([option, text]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** @param {Options} props */
export function Select({ label, value, options, onChange, bare }) {
  const id = useId();
  return (
    <div class="field inline">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      <select id={id} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {Object.entries(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** @param {{ label: string, checked: boolean, onChange: (checked: boolean) => void, disabled?: boolean }} props */
export function Check({ label, checked, onChange, disabled }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        {...{ checked, disabled }}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** @param {{ label: string } & Parameters<typeof TextBox>[0]} props */
export function TextField({ label, ...box }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <TextBox id={id} {...box} />
    </div>
  );
}

/** Its content is built only while it is open. @param {{ title: string, open?: boolean, children: ComponentChildren }} props */
export function Disclosure({ title, open = false, children }) {
  const [shown, setShown] = useState(open);
  return (
    <details class="disclosure" open={shown} onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
      <summary>{title}</summary>
      {shown && <div class="stack">{children}</div>}
    </details>
  );
}

/** Says why what was entered is not in use, if there is a reason. @param {{ text: string | undefined }} props */
export const Problem = ({ text }) =>
  text ? (
    <p class="callout bad" role="alert">
      {text}
    </p>
  ) : null;
