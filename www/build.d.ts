// What the bundler (scripts/bundle.js) gives the page.

/** The address that copied links point to, or "" for wherever the page is open. */
declare const PUBLIC_URL: string;

/** The address of a worker's script, bundled for the starter or for the whole module. */
declare module "*?starter" {
  const address: string;
  export default address;
}
declare module "*?whole" {
  const address: string;
  export default address;
}

declare module "*.css";

declare module "*.wasm" {
  const address: string;
  export default address;
}
