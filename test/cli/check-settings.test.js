// How a repository tunes `check` and `fix`: --exclude, the settings file, and comments.
import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { BAD, base64, block, checkIn, directoryWith, GOOD, manifest, runIn } from "./configs.js";

const SETTINGS = ".cloud-provider-core.yaml";
const WARNED = `${GOOD}colour=blue\n`;
const RECENT = `${GOOD}[LoadBalancer]\nnode-selector=a=b\n`;
const SEALED =
  "kind: SealedSecret\nmetadata: {name: a}\nspec:\n  encryptedData:\n    cloud.conf: AgBy\n";
const secret = (text) => manifest("Secret", "stringData", { "cloud.conf": block(text) });

describe("globs", () => {
  const files = { "a.conf": GOOD, "old/samples/.b.conf": BAD };

  test.each([
    "old",
    "old/",
    "./old",
    "/old",
    "old/**",
    "samples",
    "**/samples/**",
    "*b.conf",
    "{old,new}/*/*.conf",
  ])("%s leaves the file out, as a flag and as a setting", async (glob) => {
    expect((await checkIn(files, ".", "--exclude", glob)).files).toEqual(["a.conf"]);
    expect((await checkIn({ ...files, [SETTINGS]: `exclude: ["${glob}"]` }, ".")).files).toEqual([
      "a.conf",
    ]);
  });

  test.each([["samples/**"], ["/samples"], ["ol"], ["*.conf", "!.b.conf"]])(
    "%s keeps it",
    async (...globs) => {
      const result = await checkIn(files, ".", ...globs.map((glob) => `--exclude=${glob}`));
      expect(result.files).toContain("old/samples/.b.conf");
    },
  );

  test("are relative to a settings file that lies above", async () => {
    const root = directoryWith({
      [SETTINGS]: "exclude: [k8s/bad.conf]",
      "k8s/bad.conf": BAD,
      "k8s/a.conf": GOOD,
    });
    expect(await checkIn(path.join(root, "k8s"), ".")).toMatchObject({
      status: 0,
      files: ["a.conf"],
    });
  });

  test("the settings exclude one of several arguments, but not the only one", async () => {
    const all = { ...files, [SETTINGS]: "exclude: [old]" };
    expect((await checkIn(all, "a.conf", "old/samples/.b.conf")).status).toBe(0);
    expect((await checkIn(all, "old/samples/.b.conf")).codes).toEqual(["invalid-key"]);
  });

  test("excluding everything finds nothing, which fails", async () => {
    expect(await checkIn(files, ".", "--exclude=*.conf")).toMatchObject({
      status: 1,
      codes: ["no-config-found"],
    });
  });
});

describe("the settings file", () => {
  // Users have stored this form. It must go on giving these results.
  const STORED = `exclude: ["samples/**"]
ignore: [config-encrypted]
overrides:
  - files: ["clusters/old/**"]
    release: 1.20
  - files: [aws.cfg]
    provider: AWS
  - files: [cinder.conf]
    consumer: cinder-csi
    credentials: external
  - files: [install/*]
    template: true
    ignore: [config-is-template]
`;
  const files = {
    [SETTINGS]: STORED,
    "samples/a.conf": BAD,
    "sealed.yaml": SEALED,
    "clusters/old/a.conf": RECENT,
    "clusters/new/a.conf": RECENT,
    "aws.cfg": "[Global]\nZone = eu-west-1a\n",
    "cinder.conf": "[BlockStorage]\nrescan-on-resize=true\n[LoadBalancer]\nenabled=maybe\n",
    "install/a.conf": GOOD.replace(/https.*/, "__AUTH_URL__"),
  };
  const listSources = ({ diagnostics }) => diagnostics.map(({ source }) => source);

  test.each([STORED, `\ufeff---\n${STORED.replaceAll("\n", "\r\n")}`])(
    "sets each option for its files (%#)",
    async (text) => {
      const result = await checkIn({ ...files, [SETTINGS]: text }, ".");
      expect(result).toMatchObject({ status: 0, checked: 5 });
      expect(listSources(result).filter((name) => name !== "cinder.conf")).toEqual([
        "clusters/old/a.conf",
      ]);
    },
  );

  test("loses to a flag", async () => {
    expect((await checkIn(files, "clusters", "--release", "1.33")).codes).toEqual([]);
  });

  test("can say that expressions are not filled in", async () => {
    const text = secret(GOOD.replace(/https.*/, "${AUTH_URL}"));
    expect(await checkIn({ "a.yaml": text, [SETTINGS]: "template: false" }, ".")).toMatchObject({
      status: 1,
      codes: ["placeholder"],
    });
  });

  test.each(["", "# Nothing yet.\n", "exclude:\nignore:\noverrides:\n"])(
    "may be %j",
    async (text) => {
      expect((await checkIn({ a: GOOD, [SETTINGS]: text }, ".")).status).toBe(0);
    },
  );

  test.each([
    ["exlude: [a]", /:1: The setting "exlude" is unknown. Did you mean exclude\?/],
    [
      "ignore:\n  - config-encripted",
      /:2: No diagnostic has the code "config-encripted". Did you mean config-encrypted\?/,
    ],
    ["overrides:\n  - files: [a]\n    relase: '1.29'", /:3: .*Did you mean release\?/],
    ["overrides:\n  - release: '1.29'", /:2: An override needs files/],
    ["overrides:\n  - files: [a]\n    provider: hetzner", /:3: provider is not valid/],
    ["template: maybe", /:1: template is not valid/],
    ["ignore: [placeholder]\nignore: [unknown-key]", /:1: "ignore" is set again/],
    ["exclude: [**/a]", /:1: This is not valid YAML.*quotes/],
    ["exclude:\n  - !a", /:2: Expected text for exclude/],
    ["- a", /:1: Expected settings/],
    ["ignore: []\n---\nexclude: []", /:3: .*one YAML document/],
    [Buffer.from("\ufeffignore: []", "utf16le"), /is not UTF-8/],
  ])("refuses %j", async (text, message) => {
    for (const command of ["check", "fix"]) {
      const result = await runIn({ a: GOOD, [SETTINGS]: text }, [command, "a"]);
      expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
    }
  });
});

test("--ignore refuses an unknown code", async () => {
  const result = await runIn({ a: GOOD }, ["check", "a", "--ignore", "unknown-kye"]);
  expect(result).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean unknown-key?"),
  });
});

describe("a comment", () => {
  const comment = (codes) => `# cloud-provider-core: ignore ${codes}\n`;
  const commented = `${GOOD}${comment("placeholder, unknown-key -- ours reads it")}colour=blue\n`;

  test.each([
    ["in a config", commented],
    ["after a semicolon, with CRLF", commented.replace("#", ";").replaceAll("\n", "\r\n")],
    ["above another", `${GOOD}${comment("unknown-key")}${comment("placeholder")}colour=blue\n`],
    ["in a Secret", secret(commented)],
    ["in base64", manifest("Secret", "data", { "cloud.conf": base64(commented) })],
    [
      "above base64",
      manifest("Secret", "data", { "cloud.conf": base64(WARNED) }).replace(
        "  cloud.conf",
        `  ${comment("unknown-key")}$&`,
      ),
    ],
    [
      "above an encrypted key",
      SEALED.replace("    cloud.conf", `    ${comment("config-encrypted")}$&`),
    ],
    [
      "above a template's key",
      secret(GOOD.replace("hunter2", "${A}")).replace(
        "  cloud.conf",
        `  ${comment("config-is-template")}$&`,
      ),
    ],
    [
      "above a chart's value",
      `cloudConfig:\n  global:\n    auth-url: https://a.example.com/v3\n    ${comment("unknown-key")}    colour: blue\n`,
    ],
  ])("accepts a code %s", async (_name, text) => {
    expect(await checkIn({ "a.yaml": text }, ".", "--strict")).toMatchObject({
      status: 0,
      codes: [],
    });
  });

  test("holds for the next line and its own codes only", async () => {
    const text = `${commented}size=2\n${comment("placeholder")}shape=round\n`;
    expect((await checkIn({ a: text }, "a")).diagnostics.map(({ line }) => line)).toEqual([10, 12]);
  });

  test.each([comment("unknown-kye"), comment(""), "# cloud-provider-core: ingore unknown-key\n"])(
    "%j is an error, once",
    async (line) => {
      const { status, codes, diagnostics } = await checkIn({ a: secret(GOOD + line) }, "a");
      expect([status, codes, diagnostics[0].location.line]).toEqual([1, ["invalid-comment"], 12]);
    },
  );

  test("keeps fix from repairing that line", async () => {
    const text = `${BAD}[LoadBalancer]\n${comment("invalid-key")}create_monitor=true\n`;
    expect((await runIn({ a: text }, ["fix", "a"])).stdout).toBe(
      text.replace("auth_url", "auth-url"),
    );
  });
});

describe("a failure that is only about samples or templates", () => {
  const readLines = (stdout) =>
    stdout.slice(stdout.indexOf(`${SETTINGS}:\n`) + SETTINGS.length + 2);

  test.each([
    [
      { "a.yaml": SEALED, "cloud.conf.j2": `{% if a %}\n${GOOD}{% endif %}\n` },
      /ignore: \[config-encrypted, config-is-template\]/,
    ],
    [{ a: GOOD, "docs/[a]/b.conf": BAD, "c[1].sample.conf": BAD }, /exclude: .*"docs\/\*\*"/],
    [{ "cloud.conf": GOOD.replace(/https.*/, "<your-keystone>") }, /template: true/],
  ])("shows lines that end it (%#)", async (files, lines) => {
    const { status, stdout } = await runIn(files, ["check", "."]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(lines)]);
    expect((await checkIn({ ...files, [SETTINGS]: readLines(stdout) }, ".")).status).toBe(0);
  });

  test("shows none beside a real mistake", async () => {
    expect((await runIn({ a: BAD, "samples/b": BAD }, ["check", "."])).stdout).not.toContain(
      SETTINGS,
    );
  });
});

test("fix --write takes directories, and keeps to the settings", async () => {
  const root = directoryWith({
    "k8s/a.yaml": secret(BAD),
    "k8s/b.conf": BAD,
    "k8s/c.conf": BAD,
    [SETTINGS]: "exclude: [b.conf]",
  });
  expect((await runIn(root, ["fix", "--write", "k8s", "--exclude", "c.conf"])).status).toBe(0);
  const texts = ["a.yaml", "b.conf", "c.conf"].map((name) =>
    readFileSync(path.join(root, "k8s", name), "utf8"),
  );
  expect(texts).toEqual([secret(GOOD), BAD, BAD]);
});
