import { expect, test } from "vitest";
import { observeError } from "../../src/observe/index.js";
import { recorded } from "../support/cases.js";
import { unreadable } from "../support/values.js";

const { status, headers, body, request } = recorded("nova.deleted");
const NOT_FOUND = { statusCode: status, headers, body };
const resource = request.path.split("/").at(-1);

test("Nova's own 404 for the server is an absence, but not a final one", () => {
  expect(observeError(NOT_FOUND, { resource })).toStrictEqual({ state: "absent" });
});

test.each([{ resource: "another-server" }, { resource: "" }, {}, undefined])(
  "it proves nothing with %j",
  (options) => {
    expect(observeError(NOT_FOUND, options).state).toBe("unknown");
  },
);

test.each([
  [{ statusCode: 404, serviceCode: "NotAuthorizedOrNotFound" }, "auth"],
  [{ code: "ECONNREFUSED" }, "retryable"],
  [undefined, "unknown"],
])("%j is unknown, with a cause of kind %s", (error, kind) => {
  expect(observeError(error, { resource })).toMatchObject({ state: "unknown", cause: { kind } });
});

test("says that the name was left out", () => {
  expect(observeError(NOT_FOUND, {}).cause.reason).toBe("resource-not-named");
});

test("an error that cannot be looked at is unknown", () => {
  expect(observeError(unreadable(), { resource }).state).toBe("unknown");
});
