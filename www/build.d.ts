// What the bundler (scripts/bundle.js) gives the page.

/** The address that copied links point to, or "" for wherever the page is open. */
declare const PUBLIC_URL: string;

/** The bundled text of www/engine/worker.js. */
declare const WORKER_SOURCE: string;

declare module "*.css";

declare module "*.wasm" {
  const address: string;
  export default address;
}
