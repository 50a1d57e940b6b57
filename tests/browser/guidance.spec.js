// What the page says when a user goes wrong or gets stuck.

import {
  button,
  drag,
  expect,
  expectSameValue,
  expectStatus,
  exported,
  linkTo,
  openScenario,
  pickTool,
  showPanel,
  solved,
  test,
  type,
  YARD,
} from "./page.js";

const CLIFF = { grid: { rows: ["XXXXX", "S...G", "....."] }, reach: 0.8 };

test("a target that is cut off is a dead end, not a success", async ({ page }) => {
  const before = await openScenario(page, YARD);
  await pickTool(page, "Wall");
  await drag(page, [0, 3], [4, 3]);
  await expect(page.locator("#sentence")).toContainText("No route leads from the start to a target.");
  await button(page.locator("#sentence"), "Undo").click();
  expectSameValue(await solved(page), before);
});

test("undo takes back a broken text before it touches the world", async ({ page }) => {
  await openScenario(page, YARD);
  await pickTool(page, "Wall");
  await drag(page, [2, 3]);
  const painted = await solved(page);
  await showPanel(page, "Text");
  await page.locator(".cm-line").first().click();
  await page.keyboard.press("End");
  await page.keyboard.insertText('"slipp": 0.3,');
  await expect(page.locator("#text-status")).toContainText('"slip" belongs inside "grid"');
  await button(page, "Undo").click();
  await expect(page.locator(".cm-content")).not.toContainText("slipp");
  expect(await solved(page)).toBe(painted);
});

test("a probability can be typed as a percentage", async ({ page }) => {
  await openScenario(page, CLIFF);
  await type(page, "Reach probability, at least", "57 %");
  await expect(page.getByRole("textbox", { name: "Reach probability, at least" })).toHaveValue("0.57");
});

test("on a phone, the way out of an impossible limit is beside the control", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await openScenario(page, CLIFF);
  await type(page, "Average steps, at most", "1");
  await expectStatus(page, "infeasible");
  await button(page.locator(".side"), "Remove the step limit").click();
  await solved(page);
});

test("the figure of a large model says which part it shows, and keeps numeric names apart from shares", async ({
  page,
}) => {
  const step = (state) => [state, { 1: { [state + 1]: 1 }, 2: { [state]: 1 } }];
  const transitions = Object.fromEntries(Array.from({ length: 50 }, (_, state) => step(state)));
  await page.goto(linkTo({ mdp: { initial: "0", transitions }, targets: ["50"] }));
  await solved(page);
  await expect(page.locator(".stage-note")).toBeVisible();
  const svg = (await exported(page, "Map as SVG")).toString();
  expect(svg).toContain("Near 0: 2 of 51 states");
  expect(svg).toContain("1: 66.7%");
});
