// phrases.jsonl has a message for each phrase in the tables. One with a `source` is that program's own, with made-up
// names filled in. A model worded the others, around a phrase that a program or a public report shows.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { classifyError } from "../../src/errors/index.js";
import { findMeanings } from "../../src/errors/match/wordings.js";
import { blankNames } from "../../src/errors/read/names.js";
import { SOURCES } from "../../src/errors/sources.js";

const ROWS = readFileSync(new URL("phrases.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map(JSON.parse);

test("each message has its reason", () => {
  expect(ROWS.filter(({ message, reason }) => classifyError(message).reason !== reason)).toEqual(
    [],
  );
});

test("each phrase has a message", () => {
  const shown = new Set(
    ROWS.flatMap(({ message, reason }) =>
      findMeanings(blankNames(message)).filter((meaning) => meaning.reason === reason),
    ).map(({ phrase }) => phrase),
  );
  const phrases = SOURCES.flatMap(({ wordings = [] }) => wordings).flatMap(
    ({ says = [], suggests = [] }) => [...says, ...suggests],
  );
  expect(phrases.filter((phrase) => !shown.has(phrase))).toEqual([]);
});
