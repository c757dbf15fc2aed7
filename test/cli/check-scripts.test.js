// Configs that a script or a list of files puts together.
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { BAD, checkIn, GOOD, runIn } from "./configs.js";

const VSPHERE = `[Global]
cluster-id = "a"
[VirtualCenter "vc.example.com"]
user = "k8s@example.com"
password = "hunter2"
datacenters = "dc"
`;
const ADDITION = "[LoadBalancer]\nfloating-network-id=6f1c9a52-d1e8-4b67-a2c5-e8d4b7f1a930\n";

test.each([
  ["a command that goes on", "a.sh", `cat <<EOF | \\\n  sudo tee cloud.conf\n${BAD}EOF\n`],
  ["a closing word with spaces", "a.sh", `cat > a <<"THE END" > $(b)\n${BAD}THE END\nenvsubst\n`],
  ["a substitution that ends with the word", "a.sh", `conf=$(cat <<'EOF'\n${BAD}EOF)\n`],
  ["a command in quotes", "a.sh", `sudo sh -c "cat > cloud.conf <<EOF\n${BAD}EOF"\n`],
  ["a file to source", "env.rc", `cat > cloud.conf <<EOF\n${BAD}EOF\n`],
  ["echo", "a.sh", `echo '${BAD}' | sudo tee /etc/cloud.conf\n`],
  ["echo -e", "a.sh", `echo -e ${JSON.stringify(BAD)} > cloud.conf\n`],
  ["echo in a here-document", "a.sh", `ssh a <<EOF\necho "${BAD}" > cloud.conf\nEOF\n`],
  ["a literal", "a.sh", `kubectl create secret generic a --from-literal=cloud.conf="${BAD}"\n`],
  ["Terraform's string", "a.tf", `locals {\n  conf = ${JSON.stringify(BAD)}\n}\n`],
])("%s is checked at its place, and not edited", async (_, name, text) => {
  const { checked, codes, diagnostics } = await checkIn({ [name]: text }, ".");
  expect([checked, codes]).toEqual([1, ["invalid-key"]]);
  const { line, column } = diagnostics[0].location;
  expect(text.split("\n")[line - 1].slice(column - 1)).toMatch(/^_url=/);
  expect((await runIn({ [name]: text }, ["fix", name])).stdout).toBe(text);
});

test.each([
  `sh -c "cat > a.conf <<EOF\n${VSPHERE.replaceAll('"', '\\"')}EOF"\n`,
  `echo ${JSON.stringify(VSPHERE)} > a.conf\n`,
  `printf '[Global]\\nauth-url=%s\\nregion=a\\n' "$url" > a.conf\n`,
])("the shell's escapes are no faults (%#)", async (text) => {
  const result = await checkIn({ "a.sh": text }, "--strict", "--ignore=config-is-template", ".");
  expect(result).toMatchObject({ status: 0, checked: 1 });
});

test.each([
  `grep -q "${BAD}" a.conf\n`,
  `# echo ${JSON.stringify(BAD)}\n`,
  `echo "[Global]\nauth-url="$url"\nregion=a" > a.conf\n`,
])("a string that is no whole file is passed over (%#)", async (text) => {
  expect((await checkIn({ "a.sh": text, "good.conf": GOOD }, ".")).files).toEqual(["good.conf"]);
});

const path = "/etc/cloud.conf";
const [head, tail] = GOOD.split(/(?=password)/);

test.each([
  [
    { path, content: head },
    { path, content: tail, append: true },
  ],
  [{ path, content: ADDITION, op: "append" }],
  [{ path, append: [{ source: `data:,${encodeURIComponent(ADDITION)}` }] }],
  [{ blockinfile: { path, block: ADDITION } }],
])("no setting is demanded of a part of a file (%#)", async (...files) => {
  const result = await checkIn({ "a.yaml": stringify({ files }) }, ".");
  expect(result).toMatchObject({ status: 0, checked: 1 });
});

test("a cloud.conf with no [Global] still fails", async () => {
  expect((await checkIn({ "cloud.conf": ADDITION }, ".")).codes).toEqual(["missing-credentials"]);
});

test("a target's variable may hold spaces", async () => {
  const text = `cat <<EOF > \${ var.directory }/cloud.conf\n${GOOD}EOF\n`;
  expect((await checkIn({ "a.sh.tpl": text }, ".")).files).toEqual(["a.sh.tpl#cloud.conf"]);
});

test.each([
  ["a.sh", `{\ncat <<EOF\n${head}EOF\necho password=a\n} > cloud.conf\n`],
  ["a.sh", `cat > /etc/cloud.conf <<EOF\n${head}EOF\ncd /etc; echo password=a >> cloud.conf\n`],
  ["a.yaml", stringify({ files: [{ path, content: head }], run: [`echo password=a >> ${path}`] })],
  ["a.sh", `cat <<'EOF' | sed "s|__URL__|$a|" > b\n${GOOD.replace(/https.*/, "__URL__")}EOF\n`],
  ["a.sh", `cat <<'EOF' > b\n${GOOD.replace(/https.*/, "@URL@")}EOF\nsed -i "s|@URL@|$a|" b\n`],
])("what a later command supplies is not missed in %s (%#)", async (name, text) => {
  expect(await checkIn({ [name]: text }, ".")).toMatchObject({ status: 0, checked: 1 });
});
