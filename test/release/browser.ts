import { execaSync } from "execa";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { missing } from "../outside.js";

const program = execaSync("sh", ["-c", "command -v chromium"], { reject: false }).stdout;

export const withoutChromium = () => missing("chromium", program !== "");

/** A laptop and a phone. */
export const WIDTHS = [1280, 390];

/** Starts Chromium for a `describe`. Gives a function that opens a page; any error on it, or any outside request, fails the test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: program });
  });
  afterAll(() => browser.close());
  return async (url, width) => {
    const page = await browser.newPage({ viewport: { width, height: width > 400 ? 800 : 844 } });
    const faults = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(file:|data:|blob:|http:\/\/127\.0\.0\.1)/.test(request.url()) || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** The size in pixels, after any scaling, of the smallest text that is shown. */
export const smallestText = (page) =>
  page.evaluate(() => {
    const holdsText = (node) =>
      [...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.data.trim());
    const scaleOf = (node) => (node.getScreenCTM ? Math.hypot(node.getScreenCTM().a, node.getScreenCTM().b) : 1);
    const shown = [...document.body.querySelectorAll("*")].filter((node) => holdsText(node) && node.checkVisibility());
    return Math.min(...shown.map((node) => Number.parseFloat(getComputedStyle(node).fontSize) * scaleOf(node)));
  });

export const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);
