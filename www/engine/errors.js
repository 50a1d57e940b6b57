// The three ways in which a request can fail.

/** Bad input. The message is written for the user, and leaves out the line and column. */
export class InputError extends Error {
  name = "InputError";

  /** @param {{ message: string, line?: number | null, column?: number | null }} fault lines and columns count from 1 */
  constructor({ message, line, column }) {
    super(message);
    this.line = line ?? undefined;
    this.column = column ?? undefined;
  }
}

/** A worker crashed or ran out of memory. The next request gets a new one. */
export class CrashError extends Error {
  name = "CrashError";
}

/**
 * Whether a request failed only because it was withdrawn or a newer one took its place.
 * @param {unknown} error
 */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";
