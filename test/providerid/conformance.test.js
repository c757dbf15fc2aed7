import { expect, it } from "vitest";
import { formatProviderId, isSameMachine, parseProviderId } from "../../src/providerid/index.js";
import { readCases } from "../support/cases.js";

it.each(readCases("provider-ids"))("$id", ({ text, expect: { ok, ...parts } }) => {
  const result = parseProviderId(text);
  expect(result.ok).toBe(ok);
  if (!ok) return;
  expect(result).toStrictEqual({ ok, value: parts, diagnostics: [] });
  expect(parseProviderId(formatProviderId(result.value))).toStrictEqual(result);
  expect(parseProviderId(text, { provider: parts.provider })).toStrictEqual(result);
});

it.each(readCases("provider-id-pairs"))("pair: $why", ({ a, b, same }) => {
  expect([isSameMachine(a, b), isSameMachine(b, a)]).toEqual([same, same]);
});

it.each(readCases("provider-ids-openstack"))("as Go: $about", ({ providerId, expect: go }) => {
  const { ok, value } = parseProviderId(providerId, { provider: "openstack" });
  expect([ok, value?.instanceId, value?.region]).toEqual([
    go.ok,
    go.instanceId,
    go.region || undefined,
  ]);
});
