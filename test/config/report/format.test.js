import { describe, expect, test } from "vitest";
import { formatDiagnostics } from "../../../src/config/index.js";

const PROBLEM = { code: "some-code", severity: "error", message: "Wrong." };

/** The excerpt and the carets for a place on the last line of `text`. */
function excerpt(text, place = {}) {
  const diagnostic = { ...PROBLEM, line: text.split("\n").length, ...place };
  const [, , , line, carets] = formatDiagnostics([diagnostic], text).split("\n");
  return [line, carets].map((each) => each.replace(/^[ \d]+\| ?/, ""));
}

describe("layout", () => {
  test("place, excerpt, caret and help", () => {
    const files = [
      { name: "a.conf", text: "[Global]\n" },
      { name: "b.conf", text: `${"\r\n".repeat(8)}[LoadBalancer]\r\nenabled = maybe\r\n` },
    ];
    const diagnostics = [
      { ...PROBLEM, hint: "Mend it.", source: "b.conf", line: 10, column: 11, endColumn: 16 },
      { ...PROBLEM, severity: "warning", path: "Global.region" },
      { ...PROBLEM, source: "clouds.yaml", line: 1, column: 2 },
    ];
    expect(formatDiagnostics(diagnostics, files)).toBe(`error[some-code]: Wrong.
  --> b.conf:10:11
   |
10 | enabled = maybe
   |           ^^^^^
   = help: Mend it.

warning[some-code]: Wrong.
 --> Global.region

error[some-code]: Wrong.
 --> clouds.yaml:1:2`);
  });

  test("no excerpt without the line", () => {
    for (const input of [undefined, "one line", 7]) {
      const text = formatDiagnostics([{ ...PROBLEM, line: 5, column: 1 }], input);
      expect(text).toBe("error[some-code]: Wrong.\n --> line 5, column 1");
    }
  });

  test("nothing to say is no text", () => {
    expect(formatDiagnostics([], "")).toBe("");
  });

  test("the caret allows for tabs, and for wide and combining characters", () => {
    expect(excerpt("[Global]\n\tregion=日本e\u0301😀x", { column: 15 })).toEqual([
      "    region=日本e\u0301😀x",
      `${" ".repeat(18)}^`,
    ]);
  });

  test("a long line is cut to a window around the caret", () => {
    const [line, carets] = excerpt(`[Global]\nregion=${"a ".repeat(200)}X${" b".repeat(200)}`, {
      column: 408,
    });
    expect(line).toMatch(/^….{100}…$/);
    expect(line[carets.indexOf("^")]).toBe("X");
  });

  test("no control character gets through, from any part", () => {
    const bad = "\x1b[2J\r\n\x9b\u202e";
    const diagnostic = { ...PROBLEM, message: bad, hint: bad, source: bad, line: 2 };
    const text = formatDiagnostics(
      [diagnostic],
      [{ name: bad, text: `[Global]\nregion=\u202e${bad}` }],
    );
    expect(text.split("\n")).toHaveLength(6);
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  });
});

describe("what an excerpt shows", () => {
  test.each([
    ["region = RegionOne", "region = RegionOne"],
    [
      "auth-url=https://keystone.example.com:5000/v3",
      "auth-url=https://keystone.example.com:5000/v3",
    ],
    ["username=bob@example.com", "username=bob@example.com"],
    ["region=a ; was hunter2", "region=a [redacted]"],
    ["region\u00a0=a", "region\\u00a0=[redacted]"],
    ["password=", "password="],
    ['Password = "ab" ; cd', "Password = [redacted]"],
    ["password=#ab", "password=[redacted]"],
    ["password hunter2", "password [redacted]"],
    ["password=ab\\\nregion=cd", "[redacted]"],
    ["password=hunter2\nusername=hunter2", "username=[redacted]"],
    ["auth_url: x", "auth_url: [redacted]"],
    ["export OS_PASSWORD=x", "export OS_PASSWORD=[redacted]"],
    ["hunter2", "[redacted]"],
    ["aHVudGVyMg==", "[redacted]"],
    ["# password=hunter2", "[redacted]"],
    ["auth-url=https://bob:hunter#2@keystone/v3", "auth-url=https://[redacted]"],
    ["auth-url=https://keystone/v3?k=hunter2", "auth-url=https://keystone/v3?[redacted]"],
    ["username=bob password: hunter2", "username=bob password[redacted]"],
    [`application-credential-id=${"Ab3_".repeat(21)}`, "application-credential-id=[redacted]"],
    ['[LoadBalancerClass "web"] ; x', '[LoadBalancerClass "web"] [redacted]'],
    ["[Global] password=x", "[Global] [redacted]"],
    ["[hunter2]", "[redacted]"],
  ])("of the cloud.conf line %j", (line, shown) => {
    expect(excerpt(`[Global]\n${line}`)[0]).toBe(shown);
  });

  test("an unknown name that the message gives, but not its value", () => {
    const place = { message: 'There is no key "pasword".' };
    expect(excerpt("[Global]\npasword=hunter2", place)[0]).toBe("pasword=[redacted]");
  });

  test.each([
    ["  region: phx # x", "  region: phx [redacted]"],
    ['  "region": "phx"', '  "region": "phx"'],
    ["  passphrase: x", "  passphrase: [redacted]"],
    ["  key: |\n    region: x", "    [redacted]"],
    ["  passphrase:\n    region: x", "    [redacted]"],
    ["  region: &a x", "  region: [redacted]"],
    ["  region: x\n    y", "    [redacted]"],
    ["  user: { passphrase: x }", "  user: [redacted]"],
    ['  password: "x\n  region: y', "  region: [redacted]"],
  ])("of the YAML line %j", (line, shown) => {
    expect(excerpt(`auth:\n${line}`)[0]).toBe(shown);
  });

  test("nothing of a secret's length, or of a place in it", () => {
    const report = (secret) => {
      const place = { line: 2, column: 9 + secret.length, endColumn: 10 + secret.length };
      return formatDiagnostics([{ ...PROBLEM, ...place }], `[Global]\npassword=${secret}`);
    };
    expect(report("ab")).toBe(report("x".repeat(500)));
  });
});
