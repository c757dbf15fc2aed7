/** The limit on named sections, such as vCenters, each of which costs far more to check than to read. */
import { failure, type Diagnostic } from "../../../shared/result.js";
import { error, finding } from "../../engine/finding.js";
import type { Format } from "../../engine/format.js";
import { SourceFile } from "../../engine/source.js";
import type { Section, Values } from "../../engine/table.js";
import { getSection } from "./inherit.js";

const MAX_OF_ONE_KIND = 500;

function reportTooMany({ name }: Section, file: SourceFile): Diagnostic {
  const message = `There are more than ${MAX_OF_ONE_KIND} ${name} sections, the most that this library takes.`;
  return error(
    { code: "file-too-large", message, hint: "Check the template that wrote the file." },
    file.place(),
  );
}

/** `format`, made to refuse a file with too many sections of one kind, whether it reads, checks or writes it. */
export function limitSections(format: Format, root: Section): Format {
  const findKindPastLimit = (values: Values) =>
    root.sections?.find(
      ({ namedField }) =>
        namedField && Object.keys(getSection(values, namedField)).length > MAX_OF_ONE_KIND,
    );

  function findRefusal(file: SourceFile): Diagnostic | undefined {
    const values: Values = {};
    format.read(file, root, undefined, values);
    const kind = findKindPastLimit(values);
    return kind && reportTooMany(kind, file);
  }

  return {
    ...format,
    read(file, section, consumer, values) {
      const reading = format.read(file, section, consumer, values);
      const kind = findKindPastLimit(values);
      if (!kind) return reading;
      // The engine goes on with the values after an error, so it must not find the sections there.
      for (const { namedField } of root.sections ?? [])
        if (namedField) values[namedField] = undefined;
      return { ...reading, diagnostics: [reportTooMany(kind, file)] };
    },
    checkWholeFile(file, syntax, expected) {
      const refusal = findRefusal(file);
      return refusal ? finding(refusal) : format.checkWholeFile?.(file, syntax, expected);
    },
    edit(file, change) {
      const ofInput = findRefusal(file);
      if (ofInput) return failure([ofInput]);
      const edited = format.edit(file, change);
      const ofOutput = edited.ok && findRefusal(new SourceFile(edited.value));
      return ofOutput ? failure([ofOutput]) : edited;
    },
  };
}
