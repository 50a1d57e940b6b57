import { serve } from "../../scripts/server.js";

/** Serves dist/ under a sub-path, so that every test also shows that the site works under one. */
export default async function serveSite() {
  const { address, close } = await serve("dist", { path: "/some/course/" });
  process.env.VEILWALK_TEST_URL = address;
  return close;
}
