// Clusters rebuilt from public reports, each broken and mended.
import { describe, expect, test } from "vitest";
import { diagnoseCluster } from "../../src/cluster/index.js";
import { readCases } from "../support/cases.js";
import { readIncident } from "./support.js";

describe.each(readCases("incidents"))("$id", ({ files, fixed, match }) => {
  test("the cause is named, and the mended cluster gets no error", () => {
    const [broken, mended] = [files, fixed].map(
      (each) => diagnoseCluster(readIncident(each)).diagnostics,
    );
    const own = broken.filter(
      ({ code, message }) => !mended.some((each) => each.code === code && each.message === message),
    );
    expect(own.map(({ message, hint }) => `${message} ${hint}`)).toContainEqual(
      expect.stringMatching(new RegExp(match, "i")),
    );
    expect(mended.filter(({ severity }) => severity === "error")).toEqual([]);
  });
});
