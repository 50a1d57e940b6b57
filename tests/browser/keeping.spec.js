// Links, the browser's history and saved work.

import { readFile } from "node:fs/promises";
import { presets } from "../../www/presets/index.js";
import {
  button,
  chooseWorld,
  copyLink,
  currentScenario,
  drag,
  expect,
  expectSameValue,
  linkTo,
  openFiles,
  openScenario,
  pickTool,
  solved,
  test,
  YARD,
} from "./page.js";

const released = JSON.parse(await readFile("tests/browser/released.json", "utf8"));

const middleRow = async (page) => (await currentScenario(page)).grid.rows[2];

async function paintWall(page, column) {
  await pickTool(page, "Wall");
  await drag(page, [2, column]);
}

const savedRows = (page) =>
  page.evaluate(() =>
    Object.values(localStorage)
      .map((text) => JSON.parse(JSON.parse(text).scenario).grid.rows[2])
      .sort(),
  );

test("a released link opens with its view, its hand-made policy and its seed", async ({ page }) => {
  await page.goto(`./${released.link}`);
  expectSameValue(await solved(page), released.value);
  await expect(page.locator("#sentence")).toContainText("Your policy leaks");
  await expect(page.getByLabel("Colour by")).toHaveValue("leak");
  await expect(page.getByRole("textbox", { name: "Seed" })).toHaveValue("7");
  await expect(page.getByLabel("One at a time")).toBeChecked();
});

test("released saved work opens, and records that are damaged or newer are left alone", async ({ page }) => {
  const others = { "veilwalk:work:damaged": "{", "veilwalk:work:newer": '{"version":2,"time":9e12,"scenario":""}' };
  await page.addInitScript((records) => Object.assign(localStorage, records), { ...released.storage, ...others });
  await page.goto("./");
  expectSameValue(await solved(page), released.value);
  await expect(page.getByLabel("Colour by")).toHaveValue("leak");
  await paintWall(page, 3);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject({ ...released.storage, ...others });
});

test("each grid preset's link is under 2,000 characters", async ({ page }) => {
  await page.goto("./");
  for (const { title } of presets.filter(({ scenario }) => scenario.grid)) {
    await chooseWorld(page, title);
    expect((await copyLink(page)).length, title).toBeLessThan(2000);
  }
});

test("a world too large for a link is offered as a file", async ({ page }) => {
  let seed = 1;
  const cell = () => {
    seed = (seed * 48271) % 2147483647;
    return ".#X"[seed % 3];
  };
  await page.goto("./");
  const rows = Array.from({ length: 500 }, () => Array.from({ length: 500 }, cell).join(""));
  await openFiles(page, { "noise.json": JSON.stringify({ grid: { rows } }) });
  await expect(page).toHaveTitle(/noise/);
  await button(page, "Copy link").click();
  await expect(page.getByRole("alert").filter({ hasText: "too large for a link" })).toContainText("Save as a file");
  await page.reload();
  await expect(page).toHaveTitle(/noise/);
});

test("work survives a reload at once after an edit, and a link or a preset never overwrites it", async ({ page }) => {
  await openScenario(page, YARD);
  await paintWall(page, 2);
  await paintWall(page, 3);
  await page.reload();
  expect(await middleRow(page)).toBe("S.##..G");

  await page.goto(linkTo(YARD));
  await expect.poll(() => middleRow(page)).toBe("S.....G");
  await paintWall(page, 5);
  await chooseWorld(page, "Open yard");
  await solved(page);
  expect(await savedRows(page)).toEqual(["S.##..G", "S....#G"]);
  await page.getByRole("button", { name: /^Worlds/ }).click();
  await page.locator(".saved-work .menu-item").last().click();
  await expect.poll(() => middleRow(page)).toBe("S.##..G");
});

test("back and forward go through worlds and views, with their edits", async ({ page }) => {
  await openScenario(page, YARD);
  await paintWall(page, 3);
  await chooseWorld(page, "Open yard");
  await button(page, "How it works").click();
  await page.goBack();
  await expect(page.locator("#world")).toBeVisible();
  await expect(page).toHaveTitle(/Open yard/);
  await page.goBack();
  await expect(page).toHaveTitle(/^Yard/);
  expect(await middleRow(page)).toBe("S..#..G");
  await page.goForward();
  await expect(page).toHaveTitle(/Open yard/);
});

test("a broken link or file gets a message and leaves the work in place", async ({ page }) => {
  const value = await openScenario(page, YARD);
  await page.goto(linkTo({ ...YARD, name: "Cut short" }).slice(0, -12));
  await expect(page.getByRole("alert")).toContainText("link could not be opened");
  await openFiles(page, { "bad.json": '{ "grid": { "rows": ["S.G"] },\n  "targts": [] }' });
  await expect(page.getByRole("alert").last()).toContainText(/bad\.json.*Line 2.*targts/);
  expect(await solved(page)).toBe(value);
  await page.reload();
  await expect(page).toHaveTitle(/^Yard/);
});

test("two tabs do not destroy each other's work", async ({ page, context }) => {
  await openScenario(page, YARD);
  await paintWall(page, 1);
  expect(await savedRows(page), "the first edit is saved at once").toEqual(["S#....G"]);
  const other = await context.newPage();
  await other.goto("./");
  await expect(other).toHaveTitle(/^Yard/);
  await paintWall(other, 3);
  await paintWall(page, 5);
  await Promise.all([page.reload(), other.reload()]);
  expect([await middleRow(page), await middleRow(other)]).toEqual(["S#...#G", "S#.#..G"]);
  await expect.poll(() => savedRows(page)).toEqual(["S#.#..G", "S#...#G"]);
});

const HINDRANCES = {
  blocks: () => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  },
  full: () => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  },
};

for (const [word, hinder] of Object.entries(HINDRANCES)) {
  test(`the page runs, and says so, when storage is ${word === "full" ? word : "blocked"}`, async ({ page }) => {
    await page.addInitScript(hinder);
    const before = await openScenario(page, YARD);
    await paintWall(page, 3);
    await expect(page.getByRole("alert")).toContainText(word);
    await expect(page.locator("#saving")).toHaveText("Not saved");
    expect(await solved(page)).toBeGreaterThan(before);
  });
}
