import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CLIENT_CODES } from "../../src/shared/codes/client.js";

test("docs/client.md explains every code of the client", () => {
  const page = readFileSync(new URL("../../docs/client.md", import.meta.url), "utf8");
  expect(CLIENT_CODES.filter((code) => !page.includes(`\`${code}\``))).toEqual([]);
});
