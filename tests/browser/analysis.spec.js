import { figureOf, openView, pixelsOf, preset, savedFigure, settled } from "./analysis.js";
import { button, currentScenario, expect, expectSameValue, readCase, solved, test, type, YARD } from "./page.js";

const expected = await readCase("expected");

test.describe("Compare", () => {
  test("sets the optimum of each objective side by side", async ({ page }) => {
    await openView(page, preset("open-yard"), "compare");
    await type(page, "Step limits for entropy", "40, 120");
    expectSameValue(await figureOf(page, "Maximum entropy, 120 steps", "entropy"), expected["yard-entropy-120"].value);
    expectSameValue(await figureOf(page, "Maximum entropy, 40 steps", "entropy"), expected["yard-entropy-40"].value);
    expectSameValue(await figureOf(page, "Least inferable", "information"), expected.yard.value);
    expectSameValue(await figureOf(page, "Shortest route", "expected_steps"), expected["yard-shortest"].value);
    const errors = [];
    for (const name of ["Least inferable", "Shortest route", "120 steps"])
      errors.push(await figureOf(page, name, "weighted_error"));
    expect(errors).toEqual(errors.toSorted((a, b) => b - a));
    await expect(page.getByRole("img", { name: /^Map:/ })).toHaveCount(4);
    await expect(page.getByRole("img", { name: /^Expected visits: colours/ })).toHaveCount(1);
  });

  test("follows an edit, and says why a policy is missing", async ({ page }) => {
    await openView(page, YARD, "compare&entropy=2");
    await expect(page.locator(".no-map")).toContainText(["Maximum entropy, 2 steps"]);
    await expect(page.locator(".no-map p")).toContainText("steps");
    const before = await solved(page);
    await type(page, "Chance of slipping", "0.4");
    await expect.poll(() => figureOf(page, "Least inferable", "information")).toBeGreaterThan(before + 1);
    await settled(page);
    expectSameValue(await figureOf(page, "Least inferable", "information"), await solved(page));
  });

  test("includes the hand-made policy on show, whose name stays text", async ({ page }) => {
    const policies = [{ name: "<b>biased</b>", states: { start: { heads: 0.9, tails: 0.1 } } }];
    await openView(page, { ...preset("one-coin"), policies }, `compare&policy=${encodeURIComponent(policies[0].name)}`);
    expect(await figureOf(page, "Yours: <b>biased</b>", "information")).toBeCloseTo(1 / (2 * 0.9 * 0.1), 9);
  });

  test("says what an unfinished world lacks", async ({ page }) => {
    await openView(page, { grid: { rows: ["S.."] } }, "compare");
    await expect(page.locator(".analysis .callout")).toContainText("target");
  });
});

test.describe("Observer", () => {
  test("accumulates runs, and its error falls as a coin's must", async ({ page }) => {
    await openView(page, preset("one-coin"), "observer");
    await expect(page.getByRole("region", { name: "The observer's errors after 1,000 runs" })).toBeVisible();
    await expect(button(page, "Replay")).toBeVisible();
    // Counting is unbiased for a coin, so its error is the bound 1 / (2N), up to the sampling error of 200 repeats.
    expect(await figureOf(page, "Least inferable", "error_bound")).toBeCloseTo(1 / 2000, 9);
    expect(Math.abs(2000 * (await figureOf(page, "Least inferable", "error")) - 1)).toBeLessThan(0.35);
    await page.getByRole("slider", { name: "Runs observed" }).press("Home");
    await expect.poll(() => figureOf(page, "Least inferable", "error")).toBeCloseTo(0.5, 5);
  });

  test("draws the estimate over the truth, and follows the seed and the chosen policy", async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await openView(page, YARD, "observer");
    const map = page.getByRole("img", { name: "Map: True and estimated moves after 1,000 runs" });
    await expect.poll(() => pixelsOf(map, [0xe8, 0x59, 0x0c])).toBeGreaterThan(20);
    const first = await figureOf(page, "Shortest route", "weighted_error");
    await type(page, "Seed", "2");
    await expect.poll(() => figureOf(page, "Shortest route", "weighted_error")).not.toBe(first);
    await type(page, "Seed", "1");
    await expect.poll(() => figureOf(page, "Shortest route", "weighted_error")).toBe(first);
    await page.getByRole("combobox", { name: "Policy", exact: true }).selectOption({ label: "Shortest route" });
    await expect(page.getByRole("img", { name: /^Error and bounds: Shortest route/ })).toBeVisible();
    await expect(page.getByText("this one is biased")).toBeVisible();
  });

  test("refuses runs that are too long to simulate", async ({ page }) => {
    const mdp = { initial: "s", transitions: { s: { go: { s: 0.999999999, goal: 1e-9 } } } };
    await openView(page, { mdp, targets: ["goal"] }, "observer");
    await expect(page.locator(".analysis .callout")).toContainText("too long to simulate");
  });
});

test.describe("Trade-off", () => {
  test("a click on the curve adopts that reach", async ({ page }) => {
    await openView(page, preset("frozen-lake"), "trade-off");
    const before = await solved(page);
    const values = await page
      .locator('[data-figure="value"]')
      .evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.value)));
    expect(values.length).toBeGreaterThan(5);
    expectSameValue(values.at(-1), expected["lake8-certain"].value);
    await page.getByRole("img", { name: /^Least information against reach/ }).click();
    await expect.poll(() => solved(page)).toBeLessThan(before - 1);
    expect(Math.abs((await currentScenario(page)).reach - 0.5)).toBeLessThan(0.1);
  });

  test("a point of the step curve can be adopted by keyboard, and gives the listed value", async ({ page }) => {
    await openView(page, preset("open-yard"), "trade-off&vary=max_steps");
    const row = page.getByRole("row").nth(2);
    const listed = Number(await row.locator('[data-figure="value"]').getAttribute("data-value"));
    expect(listed).toBeGreaterThan(expected.yard.value + 1);
    await row.getByRole("button").press("Enter");
    await expect(row).toHaveAttribute("aria-current", "true");
    expectSameValue(await solved(page), listed);
  });
});

test.describe("charts", () => {
  test.use({ deviceScaleFactor: 2, colorScheme: "dark" });

  test("are sharp and dark on the screen, and are saved light with their legend", async ({ page }) => {
    await openView(page, preset("frozen-lake"), "trade-off");
    const chart = page.getByRole("img", { name: /^Least information/ });
    await expect.poll(() => pixelsOf(chart, [0x56, 0xb4, 0xe9])).toBeGreaterThan(1000);
    expect(await chart.evaluate((canvas) => canvas.width / canvas.clientWidth)).toBeCloseTo(2, 2);

    const svg = (await savedFigure(page, "Least information", "SVG")).toString();
    const texts = await page.evaluate((svg) => {
      const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
      return [...picture.querySelectorAll("text")].map((text) => text.textContent.trim());
    }, svg);
    expect(texts).toEqual(expect.arrayContaining(["Information", "Optimum at each limit", "This scenario"]));
    expect(svg).toContain("#0067A5");
    const png = await savedFigure(page, "Least information", "PNG");
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1920]);
  });
});
