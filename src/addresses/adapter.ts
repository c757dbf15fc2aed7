/** The frame of every adapter: read the replies and the options, then list the machine's addresses. */
import * as z from "zod/mini";
import { joinDiagnostics } from "../shared/diagnostics.js";
import { type OptionsSchema, readOptions } from "../shared/options.js";
import { buildQuickSchema } from "../shared/quick-schema.js";
import { readReplies } from "../shared/replies.js";
import { failure, type Result } from "../shared/result.js";
import type { AddressCandidate } from "./types.js";

/** What is particular to one cloud. The schemas are built when they are first needed. */
export interface AdapterParts<Machine, Others, Options> {
  /** The key under which the replies hold the machine's own record. */
  readonly key: string;
  readonly machine: () => z.ZodMiniType<Machine>;
  /** The rest of the replies, such as NICs. For a listing they are read once, and serve every machine. */
  readonly others: () => z.ZodMiniType<Others>;
  readonly options: () => OptionsSchema<Options>;
  /** Whether the options are the cloud's whole parsed config. */
  readonly isConfig?: (options: object) => boolean;
  readonly listCandidates: (
    machine: Machine,
    options: Options,
    others: Others,
  ) => Result<AddressCandidate[]>;
}

export const buildNoOthers = () => z.unknown();

/** The parts, with a reader for each input, and `adapt`, which does the whole job. */
export function defineAdapter<Machine, Others, Options>(
  parts: AdapterParts<Machine, Others, Options>,
) {
  const machineSchema = buildQuickSchema(parts.machine);
  const repliesSchema = buildQuickSchema(() => z.object({ [parts.key]: z.optional(z.unknown()) }));
  const path = [parts.key];
  const othersSchema = buildQuickSchema(parts.others);
  const optionsSchema = buildQuickSchema(parts.options);

  const readRecord = (record: unknown) => readReplies(machineSchema(), record, path);
  function readMachine(replies: unknown): Result<Machine> {
    const read = readReplies(repliesSchema(), replies);
    return read.ok ? readRecord(read.value[parts.key]) : read;
  }
  const readOthers = (replies: unknown) => readReplies(othersSchema(), replies);
  const readOwnOptions = (options: unknown) => readOptions(optionsSchema(), options, parts);

  function adapt(replies: unknown, options?: unknown): Result<AddressCandidate[]> {
    const machine = readMachine(replies);
    const others = machine.ok ? readOthers(replies) : machine;
    const settings = readOwnOptions(options);
    if (!machine.ok || !others.ok || !settings.ok) {
      return failure([...others.diagnostics, ...settings.diagnostics]);
    }
    const result = parts.listCandidates(machine.value, settings.value, others.value);
    if (settings.diagnostics.length === 0) return result;
    return { ...result, diagnostics: joinDiagnostics(result.diagnostics, settings.diagnostics) };
  }

  return { parts, readRecord, readMachine, readOthers, readOptions: readOwnOptions, adapt };
}
