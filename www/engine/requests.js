// What a worker can be asked. Scenarios arrive as JSON text.

/**
 * @typedef {object} Channel how a long request talks to the page
 * @property {(update: object) => void} update
 * @property {() => Promise<"withdraw" | "stop" | undefined>} interruption
 *
 * @typedef {typeof requests} Requests
 */

/** @type {Record<string, (input: any, channel: Channel) => any>} */
export const requests = {};
