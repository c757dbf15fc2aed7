import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

const readHelp = (...command) =>
  execFileSync(process.execPath, [CLI, ...command, "--help"], { encoding: "utf8" });

export function pages() {
  const overview = readHelp();
  const commands = Array.from(overview.matchAll(/^ {2}([a-z-]+) /gm), ([, name]) => name);
  const sections = commands.map((name) => `## ${name}\n\n\`\`\`text\n${readHelp(name)}\`\`\`\n`);
  return {
    "docs/reference/commands.md": `# Commands and their flags\n\n\`\`\`text\n${overview}\`\`\`\n\n${sections.join("\n")}`,
  };
}
