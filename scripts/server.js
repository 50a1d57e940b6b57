// A static file server for development, tests and measurements.

import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/**
 * Serves a folder on the loopback interface.
 * @param {string} folder
 * @param {{ port?: number, orNextFree?: boolean, path?: string }} [options] port 0 is any free one
 * @returns {Promise<{ address: string, close: () => void }>}
 */
export async function serve(folder, { port = 0, orNextFree = false, path = "/" } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(path)) return void response.writeHead(404).end();
    request.url = request.url.slice(path.length - 1);
    files(request, response);
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    const taken = /** @type {NodeJS.ErrnoException} */ (error).code === "EADDRINUSE";
    if (taken && orNextFree) return serve(folder, { port: port + 1, orNextFree, path });
    throw taken ? new Error(`Port ${port} is in use. Name another: ./build.sh serve PORT`) : error;
  }
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address()).port;
  return { address: `http://127.0.0.1:${bound}${path}`, close: () => server.close().closeAllConnections() };
}
