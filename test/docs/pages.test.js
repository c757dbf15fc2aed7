import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import * as client from "../../src/client/public.js";
import * as cluster from "../../src/cluster/public.js";
import * as controller from "../../src/controller/index.js";
import * as core from "../../src/index.js";
import { linksIn } from "../support/links.js";
import { filesIn, PAGES, programs, read, ROOT } from "./samples.js";

const anchorsOf = (page) =>
  Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const broken = linksIn(read(page)).filter(({ file, anchor }) => {
    const target = file ? path.join(path.dirname(page), file) : page;
    return !existsSync(path.join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README lists every page, and shows the program that `npm start` runs", () => {
  const readme = read("README.md");
  const guides = filesIn("docs", ".md").filter((page) => !page.startsWith("docs/reference/"));
  expect(guides.filter((page) => !readme.includes(`(${page})`))).toEqual([]);
  expect(readme).toContain(read("examples/quick-start/main.js"));
});

test("the reference has an example of every export", () => {
  const examples = programs.filter(({ place }) => place.startsWith("src")).map(({ code }) => code);
  const isShown = (name) => examples.some((code) => code.includes(`${name}(`));
  expect(
    Object.keys({ ...core, ...client, ...cluster, ...controller }).filter((name) => !isShown(name)),
  ).toEqual([]);
});
