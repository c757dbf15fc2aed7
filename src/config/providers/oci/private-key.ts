const AS_A_BLOCK = "Write `key: |`, then the lines of the PEM file, all indented alike.";

const BEGIN = /^-----BEGIN ([A-Z\d ]{1,40})-----[ \t]*\r?$/m;

const describeFault = (fault: string, hint = AS_A_BLOCK) => ({ message: `key ${fault}.`, hint });

/** Why OCI's SDK could not load `pem`, and what to do. Nothing of the text is repeated. */
export function findKeyFault(pem: string): { message: string; hint: string } | undefined {
  const [, label] = BEGIN.exec(pem) ?? [];
  if (label === undefined) return describeFault(explainNotPem(pem));
  if (/PUBLIC KEY|CERTIFICATE/.test(label)) {
    return describeFault(
      "is a public key or a certificate",
      "Use the private half of the API key.",
    );
  }
  if (!/^(RSA |ENCRYPTED )?PRIVATE KEY$/.test(label)) {
    return describeFault(
      "is not an RSA key in PKCS #1 or #8 form",
      "Use the API signing key, not an SSH key.",
    );
  }
  return pem.includes(`\n-----END ${label}-----`)
    ? undefined
    : describeFault("has no matching last line");
}

function explainNotPem(text: string): string {
  if (text.includes("-----BEGIN")) {
    return text.includes("\\n") ? "has \\n in place of line breaks" : "has lost its line breaks";
  }
  if (text.startsWith("LS0tLS1CRUdJTi")) return "is still encoded in base64";
  const isPath = /^(~|\.{0,2}\/|[A-Z]:\\)|\.(pem|key)$/.test(text.trim()) && !/\n./.test(text);
  return isPath ? "is the path of a file, but must be the key itself" : "is not PEM text";
}

/** Whether something other than headers and base64 stands between the first and the last line. */
export function hasDamagedBody(pem: string): boolean {
  const lines = pem.split("\n").map((line) => line.trim());
  const first = lines.findIndex((line) => line.startsWith("-----BEGIN"));
  const last = lines.findIndex((line) => line.startsWith("-----END"));
  const body = lines.slice(first + 1, last).filter((line) => !line.includes(": "));
  return !/^[A-Za-z\d+/]+={0,2}$/.test(body.join(""));
}

export function isEncrypted(pem: string): boolean {
  return pem.includes("BEGIN ENCRYPTED PRIVATE KEY") || pem.includes("Proc-Type: 4,ENCRYPTED");
}
