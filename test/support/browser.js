import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { findProgram, testNeeding } from './outside.js';

/** `test`, for tests that need a browser. */
export const testWithBrowser = testNeeding('chromium', findProgram('chromium'));

/** Starts a headless Chromium, which the caller closes. It cannot use its sandbox as root. */
export function launchBrowser() {
  return chromium.launch({ executablePath: findProgram('chromium'), chromiumSandbox: process.getuid?.() !== 0 });
}

/** A page in a browser that closes with the test, and the list of the errors that the page throws or logs. */
export async function openPage() {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return { page, errors };
}
