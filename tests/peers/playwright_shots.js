// The screenshots of the web benchmark, taken with playwright-core.
//
//   node playwright_shots.js BROWSER FOLDER first URL
//   node playwright_shots.js BROWSER FOLDER contexts|parallel|one-page URL...
//
// It prints the milliseconds to the first screenshot, or those of all screenshots in a browser that
// has taken them once before.
import { chromium } from "playwright-core";

const [executablePath, folder, way, ...urls] = process.argv.slice(2);
const viewports = [{ width: 1280, height: 720 }, { width: 375, height: 667 }];
const looks = viewports.flatMap((viewport) => ["light", "dark"].map((colorScheme) => ({ viewport, colorScheme })));
let count = 0;

async function shoot(page) {
  for (const url of urls) {
    await page.goto(url);
    await page.screenshot({ path: `${folder}/${count++}.png`, fullPage: true, animations: "disabled" });
  }
}

async function inNewContext(look) {
  const context = await browser.newContext(look);
  await shoot(await context.newPage());
  await context.close();
}

let onePage;
const ways = {
  async contexts() {
    for (const look of looks) await inNewContext(look);
  },
  parallel: () => Promise.all(looks.map(inNewContext)),
  async "one-page"() {
    onePage ??= await browser.newPage();
    for (const { viewport, colorScheme } of looks) {
      await onePage.setViewportSize(viewport);
      await onePage.emulateMedia({ colorScheme });
      await shoot(onePage);
    }
  },
};

const browser = await chromium.launch({ executablePath });
let start = 0;
if (way === "first") {
  await shoot(await browser.newPage(looks[0]));
} else {
  await ways[way]();
  start = performance.now();
  await ways[way]();
}
console.log(performance.now() - start);
await browser.close();
