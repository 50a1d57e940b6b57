/** The views beside the world itself. Each is one line here, and is loaded when it is first opened. */

/**
 * @typedef {object} View
 * @property {string} id Its name in links.
 * @property {string} title
 * @property {() => { default: import("preact").ComponentType<any> } | undefined} module From `onDemand`.
 * @property {boolean} [alone] Whether it does without the side panel.
 */

/** @type {View[]} */
export const VIEWS = [];
