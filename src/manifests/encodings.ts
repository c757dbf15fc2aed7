// The ways in which manifests encode a file. Each gives a passage that can be encoded again.
import { Gunzip } from "fflate/browser";
import type { Encoders, Passage } from "./passage.js";

/** A config is far less compressible than this, and a bomb far more. */
const MAX_INFLATION = 50;
/** Unpacked in pieces of this size, a bomb is given up within a few megabytes. */
const GZIP_PIECE_BYTES = 4096;
const GZIP_IN_BASE64 = "H4sI";

/** Kubernetes skips line breaks and nothing else, where `atob` would skip spaces too. */
export function isBase64(written: string): boolean {
  const base64 = written.replace(/[\r\n]/g, "");
  return base64.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(base64);
}

function inflate(packed: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [];
  const stream = new Gunzip((piece) => pieces.push(piece));
  let size = 0;
  for (let at = 0; at < packed.length; at += GZIP_PIECE_BYTES) {
    const known = pieces.length;
    stream.push(packed.subarray(at, at + GZIP_PIECE_BYTES), at + GZIP_PIECE_BYTES >= packed.length);
    for (const piece of pieces.slice(known)) size += piece.length;
    if (size > packed.length * MAX_INFLATION) throw new RangeError("The file inflates too far.");
  }
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

/** The UTF-8 text that base64 holds, gzipped or not. `undefined` if it holds none. */
export function readBase64(base64: string): string | undefined {
  try {
    const binary = atob(base64);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    return decoder.decode(base64.startsWith(GZIP_IN_BASE64) ? inflate(bytes) : bytes);
  } catch {
    return undefined;
  }
}

/** Whether 16 or more of base64's characters start as text or a gzipped file does. A hash or a long word does not. */
export function mayEncodeText(run: string): boolean {
  const start = atob(run.slice(0, 16));
  // Plain characters, after a byte-order mark if there is one; or a comment, which may be in any language
  return (
    run.startsWith(GZIP_IN_BASE64) || /^(?:\xef\xbb\xbf)?(?:[\t\n\r -~]+$|[#;][ #;-])/.test(start)
  );
}

/** What the text of `parent` encodes, from `start` on. */
function wrapDecoded(
  parent: Passage,
  start: number,
  text: string,
  encode: (text: string, encoders: Encoders) => string,
): Passage {
  const end = parent.text.trimEnd().length;
  const edit = (changed: string, encoders: Encoders) => ({
    start,
    end,
    text: encode(changed, encoders),
  });
  return { name: parent.name, text, origin: { parent, start, edit } };
}

/** The UTF-8 text that a passage holds in base64, gzipped or not. */
export function decodeBase64(passage: Passage, start = 0): Passage | undefined {
  const written = passage.text.slice(start);
  const text = isBase64(written) ? readBase64(written) : undefined;
  if (text === undefined) return undefined;
  const isGzipped = written.startsWith(GZIP_IN_BASE64);
  return wrapDecoded(passage, start, text, (changed, { gzipToBase64, toBase64 }) =>
    (isGzipped ? gzipToBase64 : toBase64)(changed),
  );
}

/** The text in `data:,%5BGlobal%5D` or `data:;base64,W0dsb2JhbF0=`, which is how Ignition stores files. */
export function decodeDataUrl(passage: Passage): Passage | undefined {
  const [prefix] = /^data:[\w/;=+.-]*,/.exec(passage.text) ?? [];
  if (!prefix) return undefined;
  if (prefix.endsWith(";base64,")) return decodeBase64(passage, prefix.length);
  try {
    const text = decodeURIComponent(passage.text.slice(prefix.length));
    return wrapDecoded(passage, prefix.length, text, (changed) => encodeURIComponent(changed));
  } catch {
    return undefined;
  }
}
