import type { Diagnostic } from "../shared/result.js";
import { describeEncrypted } from "./problems.js";

export const SOPS_VALUE = "ENC[AES256_GCM,";
// What SOPS adds to a file: `[sops]` in INI, `sops:` in YAML, `"sops":` in JSON, `sops_mac=` in dotenv
const SOPS_METADATA = /^(?:\[sops\]|sops:|sops_mac=)|"sops" ?:/m;

/** Whether the text is one value that SOPS has encrypted, or a whole file of such values. */
function isSops(text: string): boolean {
  if (!text.includes(SOPS_VALUE)) return false;
  return text.trimStart().startsWith(SOPS_VALUE) || SOPS_METADATA.test(text);
}

const ENCRYPTIONS = [
  { tool: "SOPS", cure: "Decrypt it first, and pipe it in: sops --decrypt FILE.", matches: isSops },
  {
    tool: "git-crypt",
    cure: "Decrypt the repository first: git-crypt unlock.",
    matches: (text: string) => text.startsWith("\0GITCRYPT\0"),
  },
  {
    tool: "Ansible Vault",
    cure: "Decrypt it first, and pipe it in: ansible-vault view FILE.",
    // $ANSIBLE_VAULT;1.1;AES256
    matches: (text: string) => /^\s*\$ANSIBLE_VAULT;/.test(text),
  },
  {
    tool: "age or PGP",
    cure: "Decrypt it first, and pipe it in.",
    matches: (text: string) =>
      /^\s*-----BEGIN (?:AGE ENCRYPTED FILE|PGP MESSAGE)-----|^age-encryption\.org\//.test(text) ||
      // PGP's packet for a session key: its tag, its length, and version 3 or 4
      /^[\x84\x85\x8c\xc1\xc3][^]{1,2}[\cC\cD]/.test(text),
  },
  {
    tool: "OpenSSL",
    cure: "Decrypt it first, and pipe it in.",
    // "Salted__", also in base64, as transcrypt stores it
    matches: (text: string) => /^(?:Salted__|U2FsdGVkX1)/.test(text),
  },
];

/** What to say about a config with this text, if it is encrypted. */
export function describeEncryption(text: string): Diagnostic | undefined {
  const found = ENCRYPTIONS.find(({ matches }) => matches(text));
  return found && describeEncrypted(found.tool, found.cure);
}
