/** YAML and JSON as the engine uses them. A cloud picks the decoder that its controller has. */
import type { Format, FormatReader } from "../../engine/format.js";
import { error, finding } from "../../engine/finding.js";
import type { Decoder } from "./decoders.js";
import { editFile } from "./editor.js";
import { open, readFile } from "./reader.js";
import { listNamedSections, listParts } from "./parts.js";

export { THROUGH_JSON, YAML_V2 } from "./decoders.js";

/** Both read YAML and JSON alike. The name says which of the two a new file is written in. */
type Name = "yaml" | "json";

export function makeYamlReader(decoder: Decoder): FormatReader {
  return { read: (...args) => readFile(decoder, ...args) };
}

export function defineYamlFormat(decoder: Decoder, name: Name = "yaml"): Format {
  return {
    ...makeYamlReader(decoder),
    name,
    forbidsRepeats: true,
    label: (section) => section.name || "the top level",
    checkWholeFile(file, syntax, expected) {
      // One word that ends in `=` is base64, and what Go can read is YAML, whatever it looks like.
      const isIni = syntax === "gcfg" && /\s\S|=[^=\s]/.test(file.text);
      if (!isIni || open(file, decoder).kind === "opened") return undefined;
      const message = `This is an INI file, not ${expected}.`;
      const hint = `The controller reads ${name.toUpperCase()}, where a setting is \`key: value\`.`;
      const place = file.place({ start: 0, end: 0 });
      return finding(error({ code: "wrong-file-kind", message, hint }, place));
    },
    listParts: (file, context) => listParts(decoder, file, context),
    namedSections: (file, root) => listNamedSections(decoder, file, root),
    edit: (file, change) => editFile(decoder, name === "json", file, change),
  };
}
