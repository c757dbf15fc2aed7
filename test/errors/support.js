import { expect, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";

export const ID = "5f0c1c2e-7a41-4b5e-9d03-2c8e6f1a9b70";
export const OTHER_ID = "0b9d4e6a-13c7-4f28-8a55-7e1d2c3b4a69";

/** An error that carries a response, as undici's does. */
export const reply = (statusCode, body, more) => ({ statusCode, body, ...more });

export const novaBody = (message = `Instance ${ID} could not be found.`) => ({
  itemNotFound: { code: 404, message },
});
export const serverGone = () => reply(404, novaBody());
export const neutronBody = (type, message) => ({ NeutronError: { type, message, detail: "" } });
export const statusBody = (code, reason, message, details) => ({
  kind: "Status",
  status: "Failure",
  message,
  reason,
  details,
  code,
});

/** What gophercloud v2 prints for an unexpected status. */
export function gophercloud(status, body, request = `GET https://nova.test/v2.1/servers/${ID}`) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return `Expected HTTP response code [200 203] when accessing [${request}], but got ${status} instead: ${text}`;
}

export const SERVER_GONE_TEXT = gophercloud(404, novaBody());
export const NODE_GONE_TEXT = 'nodes "worker-1" not found';

export const coded = (code, message = "failed") => Object.assign(new Error(message), { code });
export const wrapped = (message, cause) => new Error(message, { cause });
export const reasonOf = (error, resource) => classifyError(error, { resource }).reason;

/** One test for each example in a table of reasons and the errors that must have them. */
export function examples(table, options) {
  const rows = Object.entries(table).flatMap(([reason, errors]) =>
    errors.map((error) => [reason, String(JSON.stringify(error)).slice(-110), error]),
  );
  test.each(rows)("%s: %s", (reason, _, error) => {
    expect(classifyError(error, options).reason).toBe(reason);
  });
}

/** One test for each row of an error and the facts that must be read from it. */
export function facts(rows) {
  test.each(rows)("reads the facts of example %#", (error, expected) => {
    const { provider, status, code } = classifyError(error);
    expect({ provider, status, code }).toEqual(expected);
  });
}
