import { describe, expect, test } from "vitest";
import { answering, fleet, standIn, uuid } from "../../client/helpers.js";
import { gistOf, kubeNode, previewJson } from "./nodes.js";

const NEW = { taint: "uninitialized" };

describe("a large cluster", () => {
  const nodesOf = (count, kind) =>
    Array.from({ length: count }, (_, n) => kubeNode(`node-${n}`, uuid(n, kind), NEW));
  const countOf = (nodes, state) => nodes.filter((node) => node.state === state).length;

  test("of 5,000 Nodes takes under 100 requests, with 500 of its servers missing too", async () => {
    const cloud = await standIn(fleet(4500, { nics: 4, subports: 2, flavorCount: 200 }));
    const { nodes } = await previewJson(cloud.cloudConf, nodesOf(5000));
    expect(cloud.requests.length).toBeLessThan(100);
    expect(nodes.filter(({ addresses }) => addresses.length === 6)).toHaveLength(4500);
    expect([countOf(nodes, "absent"), countOf(nodes, "unknown")]).toEqual([40, 460]);
    expect(new Set(nodes.slice(4500).map(gistOf))).toEqual(
      new Set([
        "absent: delete-when-not-ready,leave-uninitialized: server-not-found",
        "unknown: ?: server-not-listed",
      ]),
    );
  });

  test("has each unlisted server asked about with --ask-all", async () => {
    const { cloudConf } = await standIn(fleet(450));
    expect(countOf((await previewJson(cloudConf, nodesOf(510), "--ask-all")).nodes, "absent")).toBe(
      60,
    );
  });

  test("has each asked about if the sample shows that the list misses live servers", async () => {
    const cloud = await standIn(fleet(510));
    cloud.intercept = answering("/servers/detail", {
      status: 200,
      body: { servers: cloud.servers.slice(0, 450) },
    });
    expect(countOf((await previewJson(cloud.cloudConf, nodesOf(510))).nodes, "present")).toBe(510);
  });
});
