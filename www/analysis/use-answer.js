import { useEffect, useState } from "preact/hooks";
import { isAbort } from "../engine/errors.js";

/**
 * @template Value
 * @typedef {object} Answer
 * @property {Value} [value] the newest there is, which may be partial or belong to an earlier question
 * @property {boolean} stale whether it belongs to an earlier question
 * @property {boolean} busy
 * @property {unknown} [error]
 * @property {() => void} retry
 */

/**
 * Asks a question whenever `of` changes, and withdraws the one before. While `ask` returns nothing, the old answer
 * stays as a stale one.
 * @template Value
 * @param {(signal: AbortSignal, show: (partial: Value) => void) => Promise<Value> | undefined} ask
 * @param {unknown[]} of
 * @returns {Answer<Value>}
 */
export function useAnswer(ask, of) {
  const [attempt, setAttempt] = useState(0);
  const question = [attempt, ...of];
  const [last, setLast] = useState(
    /** @type {{ to: unknown[], value?: Value, error?: unknown, done?: boolean }} */ ({ to: [] }),
  );
  useEffect(() => {
    const request = new AbortController();
    const { signal } = request;
    /** @param {Omit<typeof last, "to">} news */
    const keep = (news) => void (signal.aborted || setLast({ ...news, to: question }));
    ask(signal, (value) => keep({ value }))?.then(
      (value) => keep({ value, done: true }),
      (error) => {
        if (!isAbort(error)) keep({ error, done: true });
        request.abort();
      },
    );
    return () => request.abort();
  }, question);
  const stale = question.some((part, index) => !Object.is(part, last.to[index]));
  const retry = () => setAttempt(attempt + 1);
  return { value: last.value, stale, busy: stale || !last.done, error: stale ? undefined : last.error, retry };
}
