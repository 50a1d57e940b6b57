/** Records whose keys are names that the user chose. */

/** @typedef {(name: string) => string | undefined} Renaming `undefined` removes a name. */

/** A record's own entry. A state may well be called "constructor". @type {<T>(record: Record<string, T> | undefined, key: string) => T | undefined} */
export const entry = (record, key) => (record && Object.hasOwn(record, key) ? record[key] : undefined);

/** @type {<T>(record: Record<string, T>, rename: Renaming) => Record<string, T>} */
export const renameKeys = (record, rename) =>
  Object.fromEntries(
    Object.entries(record).flatMap(([key, value]) => {
      const name = rename(key);
      return name === undefined ? [] : [[name, value]];
    }),
  );

/** @type {<T, U>(record: Record<string, T>, change: (value: T, key: string) => U) => Record<string, U>} */
export const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/** @type {(from: string, to?: string) => Renaming} */
export const only = (from, to) => (name) => (name === from ? to : name);

/** The first of `stem0`, `stem1`, … from `first` on that is not taken. @type {(stem: string, isTaken: (name: string) => boolean, first?: number) => string} */
export function freshName(stem, isTaken, first = 0) {
  let number = first;
  while (isTaken(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}

/** Whether two records have the very same value under every key. @type {(a: Record<string, unknown>, b: Record<string, unknown>) => boolean} */
export const sameEntries = (a, b) => Object.keys({ ...a, ...b }).every((key) => a[key] === b[key]);
