import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editCloudConf, parseCloudConf } from "../../../src/config/index.js";
import { codesOf } from "../../support/values.js";
import { files, inputs, revealed, settingsIn } from "./generators.js";

const region = (value) => ({ global: { region: value } });
const networks = (value) => ({ networking: { publicNetworkName: value } });
const listOf = (...items) =>
  `[Networking]\n${items.map((item) => `public-network-name${item}\n`).join("")}`;

describe("editCloudConf", () => {
  // prettier-ignore
  test.each([
    ["keeps spacing, case and comments", "; top\n[global]\n  REGION\t=  a  # why\n", region("b"), "; top\n[global]\n  REGION\t=  b  # why\n"],
    ["keeps quotes", '[Global]\nregion="a"\n', region("b"), '[Global]\nregion="b"\n'],
    ["quotes a value that a comment touches", "[Global]\nregion=a;c\n", region("b"), '[Global]\nregion="b";c\n'],
    ["fills an empty value before CRLF", "[Global]\r\nregion=\r\n", region("b"), "[Global]\r\nregion=b\r\n"],
    ["gives a bare key a value", "[Global]\nuse-clouds ; c\n", { global: { useClouds: false } }, "[Global]\nuse-clouds=false ; c\n"],
    ["leaves a value that already means the same", "[LoadBalancer]\nenabled=yes\nmonitor-delay=1m\n", { loadBalancer: { enabled: true, monitorDelayMs: 60_000 } }, "[LoadBalancer]\nenabled=yes\nmonitor-delay=1m\n"],
    ["replaces all lines of a continued value", "[Global]\nregion=a\\\n b ; c\nx=1\n", region("z"), "[Global]\nregion=z ; c\nx=1\n"],
    ["changes the repeat that wins", "[Global]\nregion=a\n[Route]\n[Global]\nregion=b\n", region("c"), "[Global]\nregion=a\n[Route]\n[Global]\nregion=c\n"],
    ["changes an earlier repeat that Go refuses", "[LoadBalancer]\nenabled=maybe\nenabled=no\n", { loadBalancer: { enabled: false } }, "[LoadBalancer]\nenabled=false\nenabled=no\n"],
    ["removes every repeat", "[Global]\nregion=a ; c\n# stays\n[Global]\nregion=b\\\nc\n", region(null), "[Global]\n# stays\n[Global]\n"],
    ["adds a key in its neighbour's style", "[Global]\r\n  cloud = a\r\n\r\n# next\r\n[Route]\r\n", region("b"), "[Global]\r\n  cloud = a\r\n  region = b\r\n\r\n# next\r\n[Route]\r\n"],
    ["adds a key where no line break ends the file", "[Global]\ncloud=a", region("b"), "[Global]\ncloud=a\nregion=b\n"],
    ["adds no line break for a changed value", "[Global]\nregion=a", region("b"), "[Global]\nregion=b"],
    ["adds a key after a dangling continuation", "[Global]\ncloud=a\\\n", region("b"), "[Global]\ncloud=a\\\n\nregion=b\n"],
    ["adds a section after a last comment", "[Route]\n# end", region("b"), "[Route]\n# end\n\n[Global]\nregion=b\n"],
    ["adds no second blank line", "[Route]\n\n", region("b"), "[Route]\n\n[Global]\nregion=b\n"],
    ["adds no section in order to remove a key", "[Route]\n", { ...region(null), loadBalancerClass: { a: { subnetId: null } } }, "[Route]\n"],
    ["tells subsections apart", '[Global "a"]\nregion=1\n[Global "A"]\nregion=2\n', { namedGlobals: { A: { region: "3" } } }, '[Global "a"]\nregion=1\n[Global "A"]\nregion=3\n'],
    ["removes a subsection", '[LoadBalancerClass "a"]\nx=1\n[Route]\n', { loadBalancerClass: { a: null } }, "[Route]\n"],
    ["keeps a byte-order mark", "\ufeff[Global]\n[Route]\n", { global: null }, "\ufeff[Route]\n"],
    ["keeps the lines of the items that stay", listOf("=a ; 1", "=b ; 2", "=c ; 3"), networks(["b", "x", "c", "y"]), listOf("=b ; 2", "=x", "=c ; 3", "=y")],
    ["replaces an item in place", listOf("=a ; 1", "=b"), networks(["x", "b"]), listOf("=x ; 1", "=b")],
    ["keeps the key that empties a list", listOf("", "=a"), networks([]), listOf("")],
    ["removes a list with the key that empties it", listOf("=a", "", "=b"), networks(null), listOf()],
  ])("%s", (_name, before, changes, after) => {
    expect(editCloudConf(before, changes).value).toBe(after);
  });

  test("refuses a file whose syntax is broken, and what is no text", () => {
    expect(codesOf(editCloudConf('[Global]\npassword="a\n', region("b")))).toEqual([
      "unclosed-quote",
    ]);
    expect(codesOf(editCloudConf(undefined, region("b")))).toEqual(["invalid-input"]);
  });

  test("leaves no end of an old secret as a comment", () => {
    const { value } = editCloudConf("[Global]\npassword=ab#cd\n", { global: { password: "new" } });
    expect(value).toBe('[Global]\npassword="new"\n');
  });

  test("an edit has its effect and no other, and doing it again changes nothing", () => {
    const property = fc.property(files, inputs(), (text, input) => {
      const edited = editCloudConf(text, input).value;
      const [before, after] = [text, edited].map((each) => revealed(parseCloudConf(each).value));
      const at = (config, path) =>
        path.reduce((parent, name) => (Object.hasOwn(parent, name) ? parent[name] : ""), config);
      const changed = settingsIn(input);
      for (const { path, value } of changed) expect(at(after, path)).toEqual(value);
      for (const { path, value } of settingsIn(before)) {
        const isChanged = changed.some((each) => each.path.join("\n") === path.join("\n"));
        if (!isChanged) expect(at(after, path)).toEqual(value);
      }
      expect(editCloudConf(edited, input).value).toBe(edited);
    });
    fc.assert(property);
  });

  test("a file that has the settings already stays byte for byte", () => {
    const property = fc.property(files, (text) => {
      const { networking, loadBalancerClass, route } = parseCloudConf(text).value;
      const lists = { publicNetworkName: networking.publicNetworkName };
      expect(editCloudConf(text, { networking: lists, loadBalancerClass, route }).value).toBe(text);
    });
    fc.assert(property);
  });
});
