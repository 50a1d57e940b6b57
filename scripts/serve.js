// Serves dist/ on this machine. Usage: node scripts/serve.js [PORT] [PATH], where PATH is a sub-path such as /site/.

import { serve } from "./server.js";

const [port, path] = process.argv.slice(2);
const { address } = await serve("dist", { port: Number(port ?? 8080), orNextFree: port === undefined, path });
console.log(`Veilwalk is at ${address} (Ctrl-C to stop)`);
