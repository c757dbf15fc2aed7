import { describe, expect, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";
import { REASONS } from "../../src/errors/reasons.js";
import { SOURCES } from "../../src/errors/sources.js";
import { gophercloud, reply } from "./support.js";

const all = (field) => SOURCES.flatMap((provider) => provider[field] ?? []);

// Slips that would make a new row match nothing, or loop for ever, without any other sign.
describe("the tables are well formed", () => {
  test("formats have the flags d and g, and their markers have no g", () => {
    for (const { marker, pattern } of all("formats")) {
      expect(pattern.flags, String(pattern)).toMatch(/^dg/);
      expect(marker.global, String(marker)).toBeFalsy();
    }
  });

  test("no plain marker begins with another", () => {
    const markers = [...new Set(all("formats").map(({ marker }) => marker))].filter(
      (marker) => typeof marker === "string",
    );
    expect(
      markers.filter((long) => markers.some((short) => short !== long && long.startsWith(short))),
    ).toEqual([]);
  });

  test("words are in lower case, and a wording's pattern has the flag y", () => {
    for (const phrase of [...all("wordings"), ...all("rules")].flatMap(
      ({ says = [], suggests = [] }) => [...says, ...suggests],
    )) {
      if (phrase.pattern) expect(phrase.pattern.flags, String(phrase.pattern)).toMatch(/^m?y$/);
      if (phrase instanceof RegExp) expect(phrase.flags, String(phrase)).toBe("");
      const words = typeof phrase === "string" ? [phrase] : (phrase.from ?? [phrase.clause ?? ""]);
      for (const each of words) expect(each).toBe(each.toLowerCase());
    }
  });

  test("only a rule of a named provider gives absence without the caller's resource", () => {
    const nameless = SOURCES.filter(({ name }) => !name).flatMap(({ rules = [] }) => rules);
    const claims = [...nameless, ...all("wordings"), ...all("clientErrors")].filter(
      ({ reason }) => reason === "not-found",
    );
    expect(claims).toEqual([]);
  });
});

describe("a hint", () => {
  const hintOf = (error) => classifyError(error).hint;

  test("depends on the cloud", () => {
    expect(hintOf(reply(403))).toMatch(/account's roles/);
    expect(hintOf(gophercloud(403, ""))).toMatch(/roles in the project/);
    expect(hintOf({ $fault: "client", name: "UnauthorizedOperation" })).toMatch(/IAM policy/);
    expect(hintOf('nodes is forbidden: User "a" cannot list resource "nodes"')).toMatch(
      /ClusterRole/,
    );
  });

  test("never points to a name that the message may lack", () => {
    const rows = [...all("rules"), ...all("wordings"), ...Object.values(REASONS)];
    const hints = [
      ...rows.map(({ hint }) => hint),
      ...SOURCES.flatMap(({ hints = {} }) => Object.values(hints)),
    ];
    expect(hints.filter((hint) => /(?<!If )the message (names|asks)/.test(hint))).toEqual([]);
  });

  test("depends on the code", () => {
    expect(hintOf('Code="ScopeLocked" Message="No."')).toMatch(/lock/);
    expect(hintOf('Code="SkuNotAvailable" Message="No."')).toMatch(/another size/);
  });

  test("goes with the reason, when a guard or the words change that", () => {
    const moved = "500 Configuration file 'a.conf' does not exist";
    expect(hintOf(moved)).toMatch(/another host/);
    expect(hintOf(`cannot create it: ${moved}`)).toMatch(/request needs/);
    expect(hintOf(reply(409, "It already exists"))).toMatch(/another name/);
  });
});
