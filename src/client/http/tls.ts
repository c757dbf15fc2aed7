import { X509Certificate } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { createSecureContext, type SecureContext, type SecureContextOptions } from "node:tls";
import type { GlobalSettings } from "../../config/index.js";
import { type Diagnostic, quoteText, type Result, makeResult } from "../../shared/result.js";
import type { ConnectionOptions } from "../types.js";

/** Some PEM text, and the setting that it came from. */
interface Pem {
  readonly text: string;
  readonly path: string;
}

function readPemSetting(path: string, text: string | undefined): Pem | undefined {
  return text ? { text, path } : undefined;
}

function readPemFile(
  path: string,
  file: string | undefined,
  problems: Diagnostic[],
): Pem | undefined {
  if (!file) return undefined;
  let why = "not a regular file";
  try {
    if (statSync(file).isFile()) return { text: readFileSync(file, "utf8"), path };
  } catch (error) {
    why = (error as NodeJS.ErrnoException).code ?? "unreadable";
  }
  // Someone who pasted a key, or a URL with a password, where a file's name belongs must not see it printed.
  const name = /^[^\s@]{1,200}$/.test(file) ? quoteText(file) : `The file that ${path} names`;
  problems.push({
    code: "unreadable-tls-file",
    severity: "error",
    path,
    message: `${name} cannot be read (${why}).`,
    hint: "The path is read where this program runs: check that the file is mounted there.",
  });
  return undefined;
}

/** Node passes over a CA that it cannot read, and then distrusts every server without a word. */
function checkAuthority({ text, path }: Pem): Diagnostic[] {
  try {
    new X509Certificate(text);
    return [];
  } catch {
    const message = "The CA is not a certificate in PEM form.";
    const hint = "It should hold a line -----BEGIN CERTIFICATE-----.";
    return [{ code: "invalid-ca", severity: "error", path, message, hint }];
  }
}

/** As in Go, every certificate in a CA file is trusted, even an intermediate without its root. */
function makeTrustOptions(ca: Pem | undefined): SecureContextOptions {
  return ca ? { ca: ca.text, allowPartialTrustChain: true } : {};
}

function createContextWithCertificate(
  ca: Pem | undefined,
  cert: Pem,
  key: Pem,
): Result<SecureContext> {
  try {
    return makeResult(
      createSecureContext({ ...makeTrustOptions(ca), cert: cert.text, key: key.text }),
    );
  } catch {
    const message = "The client certificate and its key are not a matching pair in PEM form.";
    const hint = "Check that the two are not swapped, and that the key has no passphrase.";
    return {
      ok: false,
      diagnostics: [
        { code: "invalid-client-certificate", severity: "error", path: cert.path, message, hint },
      ],
    };
  }
}

function reportHalfAPair({ path }: Pem): Diagnostic {
  return {
    code: "incomplete-client-certificate",
    severity: "warning",
    path,
    message: "No client certificate is sent, because it takes both a certificate and a key.",
    hint: "Set both cert-file and key-file, or neither.",
  };
}

/** The CAs to trust and the client's certificate. As in Go, a given CA replaces the system's. */
export function readSecureContext(
  { caFile, caFileContents, certFile, keyFile }: Partial<GlobalSettings>,
  options: ConnectionOptions,
): Result<SecureContext> {
  const problems: Diagnostic[] = [];
  const ca =
    readPemSetting("options.ca", options.ca) ??
    readPemFile("Global.ca-file", caFile, problems) ??
    readPemSetting("Global.cafilecontents", caFileContents);
  const cert =
    readPemSetting("options.cert", options.cert) ??
    readPemFile("Global.cert-file", certFile, problems);
  const key =
    readPemSetting("options.key", options.key) ?? readPemFile("Global.key-file", keyFile, problems);
  if (ca) problems.push(...checkAuthority(ca));
  if (problems.length > 0) return { ok: false, diagnostics: problems };
  if (cert && key) return createContextWithCertificate(ca, cert, key);
  const half = cert ?? key;
  return makeResult(createSecureContext(makeTrustOptions(ca)), half ? [reportHalfAPair(half)] : []);
}
