import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`]).toString().trim();

export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  return chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
}

/** The system's own Firefox, driven by WebDriver BiDi. */
export function launchFirefox() {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs: { "webgl.force-enabled": true } });
}

export const launchBrowser = process.env.BROWSER_UNDER_TEST === "firefox" ? launchFirefox : launchChromium;
