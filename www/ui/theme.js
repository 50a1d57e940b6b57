import { computed, effect, signal } from "@preact/signals";
import { ifAllowed } from "./allowed.js";
import { matching } from "./screen.js";

const systemDark = matching("(prefers-color-scheme: dark)");

/** The user's choice, if it differs from the system's. */
const chosen = signal(ifAllowed(() => localStorage.getItem("veilwalk:theme")));

export const theme = computed(() => ((chosen.value ? chosen.value === "dark" : systemDark.value) ? "dark" : "light"));

export function toggleTheme() {
  const next = theme.value === "dark" ? "light" : "dark";
  const choice = (next === "dark") === systemDark.value ? "" : next;
  chosen.value = choice;
  ifAllowed(() => localStorage.setItem("veilwalk:theme", choice));
}

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
