import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { readCloud } from "../../src/cli/convert/clouds.js";
import { readOpenrc } from "../../src/cli/openrc/read.js";
import { convert } from "../../src/cli/convert/write.js";
import { parseCloudConf } from "../../src/config/index.js";
import { codesOf } from "../support/values.js";
import { runHere } from "./run.js";

const ID = "3f1c9a7be2d04c58a6b1d9e07c2f4a11";
const PLACE = "export OS_AUTH_URL=https://id.lake.test/v3\nexport OS_REGION_NAME=lake-1\n";
const USER = `${PLACE}export OS_USERNAME=kim OS_USER_DOMAIN_NAME=Default OS_PROJECT_ID=${ID}\n`;

const fromOpenrc = (text) => convert(readOpenrc(text, "openrc"));
const passwordIn = (script) => readOpenrc(`${PLACE}${script}\n`, "openrc").setting("password");
/** The lines of the keys, without those that every case has. */
const keysIn = ({ text }) =>
  text.split("\n").filter((line) => !/^(\[|auth-url=|region=lake-1|$)/.test(line));

describe("an openrc is read as a shell would", () => {
  test.each([
    ["OS_PASSWORD=a#b # a comment's end", "a#b"],
    [`export OS_PASSWORD='a$b "c"; d'`, 'a$b "c"; d'],
    [String.raw`export OS_PASSWORD="a\$b\"\\\c"`, String.raw`a$b"\\c`],
    [String.raw`export OS_PASSWORD='a'\''b'\ c$`, "a'b c$"],
    [String.raw`declare -x OS_PASSWORD=$'a\'b'`, "a'b"],
    ['export \\\n  OS_PASSWORD="a\\\nb"', "ab"],
    ["A=a; OS_PASSWORD=$A${A}; export OS_PASSWORD", "aa"],
    ['B=b\nexport OS_PASSWORD=${A:-"a"}${A:-$B}${B:-c}', "abb"],
    ["OS_PASSWORD=a\nOS_PASSWORD=b", "b"],
    ["OS_PASSWORD=a\nunset OS_PASSWORD", ""],
    ["OS_PASSWORD=a\n#OS_PASSWORD=b\necho OS_PASSWORD=c", "a"],
    ['OS_PASSWORD=a\nif [ -z "$OS_PASSWORD" ]; then unset OS_PASSWORD; fi', "a"],
    ['if [ -n "$A" ]\nthen\n  OS_PASSWORD=a\nelse\n  OS_PASSWORD=b\nfi', "b"],
    ['OS_PASSWORD=a\n[ -z "$OS_PASSWORD" ] && read -s OS_PASSWORD', "a"],
    ['[[ -n "$OS_PASSWORD" ]] ||\n  OS_PASSWORD=a', "a"],
    [`for key in $( set | awk '/^OS_(/ {print $1}' ); do unset $key ; done\nOS_PASSWORD=a`, "a"],
    ["OS_PASSWORD=a\ncat > note <<'END'\nit's\nOS_PASSWORD=b\nEND\nA=1", "a"],
    ['export "OS_PASSWORD=a b" A=1', "a b"],
    ["OS_PASSWORD=a*[b]{c,d}?\nOS_PASSWORD+=e", "a*[b]{c,d}?e"],
    ["A=\nOS_PASSWORD=a${A-b}${A:-c}", "ac"],
    ['if [ -n "$A" ]; then A=1; elif [ -z "$A" ]; then OS_PASSWORD=a; else OS_PASSWORD=b; fi', "a"],
    ["```sh\r\nexport OS_PASSWORD=a\r\n```", "a"],
  ])("%j", (script, password) => {
    expect(passwordIn(script)).toBe(password);
  });

  test.each([
    ["read -sr INPUT\nexport OS_PASSWORD=$INPUT", "is asked for"],
    ["export OS_PASSWORD=$(cat hunter)", "output of a command"],
    ['export OS_PASSWORD="`cat hunter`"', "output of a command"],
    ['export OS_PASSWORD="a$hunter"', "does not set"],
    ["export OS_PASSWORD=hunter$1", "only a shell"],
    ['export OS_PASSWORD=$"hunter"', "only a shell"],
    ["export OS_PASSWORD=~/hunter", "does not set"],
    ["export OS_PASSWORD=a hunter", "outside quotes"],
    ["export OS_PASSWORD=a;hunter", "outside quotes"],
    ["export OS_PASSWORD=a&hunter", "outside quotes"],
    ["export OS_PASSWORD=hunter&", "outside quotes"],
    ["export OS_PASSWORD=<hunter>", "outside quotes"],
    ["export OS_PASSWORD=“hunter”", "curly quotes"],
    ["export OS_PASSWORD = hunter", "not set in a way"],
    ["export\u00a0OS_PASSWORD=hunter", "not set in a way"],
    ['$env:OS_PASSWORD = "hunter"', "not set in a way"],
    ["setenv OS_PASSWORD hunter", "not set in a way"],
    ["if [ -f a ]; then OS_PASSWORD=hunter; fi", "in a condition"],
    ["login() {\n OS_PASSWORD=hunter\n}", "in a condition"],
    ["OS_PASSWORD=hunter\ntrue && unset OS_PASSWORD", "in a condition"],
    ["export OS_PASSWORD=a'hunter\nexport OS_CACERT=/ca # it's here", "several lines"],
    [`A=hunter\n${"A=$A$A\n".repeat(60)}OS_PASSWORD=$A`, "only a shell"],
  ])("%j is not guessed, and not quoted", (script, why) => {
    const conversion = fromOpenrc(USER + script);
    expect(codesOf(conversion)).toEqual(["value-needs-shell"]);
    expect(conversion.diagnostics[0].message).toContain(why);
    expect(conversion.text).not.toContain("password");
    expect(JSON.stringify(conversion)).not.toContain("hunter");
  });

  test("any password, in any quoting, reaches the Go programs as it is", () => {
    const quotings = fc.constantFrom(
      (text) => `'${text.replaceAll("'", String.raw`'\''`)}'`,
      (text) => `"${text.replace(/[$`"\\]/g, "\\$&")}"`,
      (text) => text.replace(/\W/g, "\\$&"),
    );
    fc.assert(
      fc.property(fc.string({ minLength: 1 }), quotings, (password, quote) => {
        const { text } = fromOpenrc(`${USER}export OS_PASSWORD=${quote(password)}\n`);
        expect(parseCloudConf(text).value.global.password.reveal()).toBe(password);
      }),
    );
  });

  test("any script is read to its end, or refused in one line", () => {
    const pieces = fc.constantFrom(..."'\"`$\\(){};&|<>#= \n", "OS_A", "if", "fi", "else", "<<E");
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 30 }), (script) => {
        let outcome;
        try {
          outcome = fromOpenrc(USER + script.join("")).text;
        } catch (error) {
          outcome = error.message;
        }
        expect(outcome).toMatch(/username=kim|is not closed, on line \d+/);
      }),
    );
  });
});

test.each([
  [
    "a user's ID, which the Go programs take with neither name nor domain",
    `USER_ID=${ID} USERNAME=kim PASSWORD=s3cr3t DOMAIN_NAME=lab TENANT_NAME=demo`,
    [`user-id=${ID}`, "password=s3cr3t", "tenant-name=demo", "tenant-domain-name=lab"],
    [],
  ],
  [
    "a domain by ID and by name",
    `USERNAME=kim PASSWORD=s3cr3t USER_DOMAIN_ID=default USER_DOMAIN_NAME=Default PROJECT_ID=${ID}`,
    ["username=kim", "password=s3cr3t", `tenant-id=${ID}`, "user-domain-id=default"],
    [],
  ],
  [
    "an application credential beside a password",
    `AUTH_TYPE=v3applicationcredential APPLICATION_CREDENTIAL_ID=${ID} APPLICATION_CREDENTIAL_SECRET=s3cr3t USERNAME=kim PASSWORD=old PROJECT_ID=${ID}`,
    [`application-credential-id=${ID}`, "application-credential-secret=s3cr3t"],
    ["credentials-left-out"],
  ],
  [
    "an application credential by name",
    `APPLICATION_CREDENTIAL_NAME=ccm APPLICATION_CREDENTIAL_SECRET=s3cr3t USER_ID=${ID} ENDPOINT_TYPE=internalURL CACERT=/ca.pem`,
    [
      `user-id=${ID}`,
      "application-credential-name=ccm",
      "application-credential-secret=s3cr3t",
      "os-endpoint-type=internal",
      "ca-file=/ca.pem",
    ],
    [],
  ],
  [
    "a token",
    `TOKEN=s3cr3t PROJECT_ID=${ID}`,
    ["token=s3cr3t", `tenant-id=${ID}`],
    ["expiring-token"],
  ],
  [
    "no domain",
    `USERNAME=kim PASSWORD=s3cr3t PROJECT_ID=${ID}`,
    ["username=kim", "password=s3cr3t", `tenant-id=${ID}`],
    ["missing-user-domain"],
  ],
  [
    "single sign-on",
    `AUTH_TYPE=v3oidcpassword USER_ID=${ID} PASSWORD=s3cr3t PROJECT_ID=${ID}`,
    [`user-id=${ID}`, "password=s3cr3t", `tenant-id=${ID}`],
    ["unsupported-auth-type"],
  ],
])("the login with %s", (_, variables, keys, codes) => {
  const conversion = fromOpenrc(PLACE + variables.replace(/\S+/g, "OS_$&"));
  expect(keysIn(conversion).sort()).toEqual(keys.sort());
  expect(codesOf(conversion)).toEqual(codes);
});

const auth = { auth_url: "https://id.lake.test/v3", user_id: ID, trust_id: ID };
const LAKE = { auth: { ...auth, password: "s3cr3t" }, region_name: "lake-1" };

test.each([
  [{}, [], []],
  [{ region_name: undefined, regions: [{ name: "lake-2" }] }, ["region=lake-2"], []],
  [{ region_name: undefined, regions: ["a", "b"] }, [], ["several-regions"]],
  [{ verify: false, interface: "admin" }, ["os-endpoint-type=admin", "tls-insecure=true"], []],
])("a clouds.yaml with a trust and %j", (more, keys, codes) => {
  const cloudsYaml = stringify({ clouds: { lake: { ...LAKE, ...more } } });
  const conversion = convert(readCloud({ cloudsYaml }, undefined, "clouds.yaml").value);
  const login = [`user-id=${ID}`, "password=s3cr3t", `trust-id=${ID}`];
  expect(keysIn(conversion).sort()).toEqual([...login, ...keys].sort());
  expect(codesOf(conversion)).toEqual(codes);
});

test("a name that only a shell knows is reported once", () => {
  const script = `${USER}export OS_PASSWORD=a OS_PROJECT_NAME=$(cat b) OS_USER_DOMAIN_NAME=$(cat c)\n`;
  expect(codesOf(fromOpenrc(script))).toEqual(["value-needs-shell", "value-needs-shell"]);
});

describe("the command", () => {
  const run = (input, ...args) => runHere(["convert", "-", ...args], { input });
  const TWO_CLOUDS = stringify({
    clouds: { sea: { auth }, lake: { ...LAKE, auth: { ...auth }, profile: "lakeco" } },
  });

  test("prints the file, and apart from it what is missing", async () => {
    const { status, stdout, stderr } = await run(`${USER}read OS_PASSWORD\n. ./more\n`);
    expect(status).toBe(1);
    expect(parseCloudConf(stdout).value.global).toMatchObject({ username: "kim", tenantId: ID });
    expect(stderr).toMatch(
      /file-not-followed[^]*<stdin>:5[^]*OS_PASSWORD is asked for[^]*<stdin>:4/,
    );
  });

  test("shows the password of a URL in the file alone", async () => {
    const { stderr } = await run(
      `${USER}export OS_PASSWORD=a OS_AUTH_URL=http://me:hunter@id.lake.test/v2.0\n`,
    );
    expect(stderr).toContain("auth-url");
    expect(stderr).not.toContain("hunter");
  });

  test("takes the named cloud, with its secret and its profile from other files", async () => {
    const folder = mkdtempSync(join(tmpdir(), "convert-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [secure, profiles] = ["secure", "profiles"].map((name) => join(folder, name));
    writeFileSync(profiles, stringify({ "public-clouds": { lakeco: { cacert: "/ca.pem" } } }));
    writeFileSync(secure, stringify({ clouds: { lake: { auth: { password: "0123" } } } }));
    const { status, stdout } = await run(
      TWO_CLOUDS,
      "--cloud=lake",
      `--clouds-public-yaml=${profiles}`,
      "--secure-yaml",
      secure,
      "--json",
    );
    const text = expect.stringMatching(/password=0123\n[^]*ca-file=\/ca.pem/);
    expect([status, JSON.parse(stdout)]).toEqual([0, { ok: true, text, diagnostics: [] }]);
  });

  test.each([
    [TWO_CLOUDS, [], 2, 'give --cloud one of "sea", "lake"'],
    [TWO_CLOUDS, ["--cloud", "pond"], 2, 'no cloud "pond"'],
    [JSON.stringify({ clouds: { sea: LAKE, lake: LAKE } }), [], 2, "several clouds"],
    [USER, ["--cloud", "lake"], 2, "is an openrc"],
    [USER, ["more"], 2, "name one"],
    ["", [], 1, "neither an openrc nor a clouds.yaml"],
    ["[Global]\npassword=hunter", [], 1, "neither an openrc nor a clouds.yaml"],
    [`${TWO_CLOUDS}sops:\n  mac: ENC[AES256_GCM,data:hunter]\n`, [], 1, "sops --decrypt"],
    [`OS_A=${"$(".repeat(1001)}`, [], 1, "more than 1000 opening brackets"],
    ["export OS_CLOUD=lake", [], 1, "only names a cloud"],
    [`${PLACE}OS_PASSWORD="hunter`, [], 1, "not closed, on line 3"],
    [
      `${PLACE}OS_PASSWORD=hunter(2\nOS_USERNAME=kim`,
      [],
      1,
      "on line 3 or before it, or something there needs quotes",
    ],
    [`kind: Secret\ndata:\n  clouds.yaml: ${btoa(TWO_CLOUDS)}`, [], 1, "is a Kubernetes manifest"],
    [
      stringify({ kind: "Secret", stringData: { "clouds.yaml": TWO_CLOUDS } }),
      [],
      1,
      "is a Kubernetes manifest",
    ],
    ["clouds:\n  lake: [hunter\n", [], 1, "not valid YAML"],
  ])("refuses %j with %j", async (input, args, expected, why) => {
    const { status, stdout, stderr } = await run(input, ...args);
    expect([status, stdout]).toEqual([expected, ""]);
    expect(stderr).toContain(why);
    expect(stderr).not.toContain("hunter");
  });
});
