import { expect, test } from "vitest";
import * as z from "zod/mini";
import { readOptions } from "../src/shared/options.js";
import { listOf, readShape, shortText } from "../src/shared/schema.js";
import { unreadable } from "./support/values.js";

const complaint = { code: "malformed-reply", hint: "Pass the reply." };
const port = z.object({ id: shortText, ips: z.nullish(listOf(shortText, 2)) });
const reply = z.object({ ports: z.union([listOf(port), z.object({ ports: listOf(port) })]) });

const messagesOf = (input) => readShape(reply, input, complaint).diagnostics.map((d) => d.message);

test("a reply that fits is returned without the fields that the schema does not list", () => {
  expect(readShape(reply, { ports: [{ id: "a", extra: 1 }] }, complaint)).toEqual({
    ok: true,
    value: { ports: [{ id: "a" }] },
    diagnostics: [],
  });
});

test.each([
  [{ ports: [{ id: 7 }] }, "ports[0].id must be text."],
  [{ ports: { ports: [{}] } }, "ports.ports[0].id must be text."],
  [{ ports: [{ id: "x".repeat(1025) }] }, "ports[0].id must be at most 1024 characters long."],
  [{ ports: [{ id: "a", ips: [1, 2, 3] }] }, "ports[0].ips must be at most 2 items long."],
  ["hunter2", "The argument must be an object."],
])("a fault names its field and never its value: %#", (input, message) => {
  expect(messagesOf(input)).toEqual([message]);
});

test("an argument that throws when read is an error, not an exception", () => {
  expect(messagesOf(unreadable())).toEqual(["The argument threw an exception when it was read."]);
});

test("a misspelt option earns a warning that names the right one", () => {
  const options = z.object({ finalOnly: z.optional(z.boolean()) });
  expect(readOptions(options, undefined, complaint)).toMatchObject({ ok: true, diagnostics: [] });
  expect(readOptions(options, { finalonly: true }, complaint)).toMatchObject({
    ok: true,
    diagnostics: [{ code: "unknown-option", path: "finalonly", hint: "Did you mean finalOnly?" }],
  });
});
