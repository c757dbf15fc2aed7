/**
 * A quick way through a zod schema for input that fits it. A reply is read for every Node in every
 * round, and zod's own reader takes several times as long as `JSON.parse`. `z.compile` would cure
 * that with `new Function`, which a strict Content-Security-Policy forbids, so closures are used here.
 * Input that does not fit goes to zod, which says what is wrong.
 */
import * as z from "zod/mini";

type Schema = z.core.$ZodType;

/** Gives what the schema makes of a value, or `INVALID`. */
type Reader = (value: unknown) => unknown;

// Taken from `z` by destructuring, it would make a bundler keep all of zod.
const INVALID: typeof z.INVALID = z.INVALID;

export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const getDefinition = (schema: Schema) => (schema as z.core.$ZodTypes)._zod.def;

/** `T` of `z.nullish(T)`, or nothing if the schema is of another kind. */
function unwrapNullish(schema: Schema): Schema | undefined {
  const outer = getDefinition(schema);
  const inner = outer.type === "optional" ? getDefinition(outer.innerType) : undefined;
  return inner?.type === "nullable" ? inner.innerType : undefined;
}

/** The length up to which the schema takes any text as it is, or -1. */
function findLongestText(schema: Schema): number {
  const def = getDefinition(schema);
  if (def.type === "catch") return findLongestText(def.innerType);
  const [check, another] = (def.checks ?? []).map((each) => (each as z.core.$ZodChecks)._zod.def);
  if (def.type !== "string" || "format" in def || another) return -1;
  if (!check) return Infinity;
  return check.check === "max_length" ? check.maximum : -1;
}

/** An object is copied only if a field has to change, so it keeps the fields that the schema does not list. */
function buildObjectReader(shape: z.core.$ZodShape): Reader {
  const fields = Object.entries(shape).map(([key, schema]) => {
    const inner = unwrapNullish(schema);
    const own = inner ?? schema;
    return {
      key,
      mayBeMissing: inner !== undefined,
      longest: findLongestText(own),
      read: buildReader(own),
    };
  });
  return (object) => {
    if (!isObject(object)) return INVALID;
    let copy: Record<string, unknown> | undefined;
    for (const { key, mayBeMissing, longest, read } of fields) {
      const given = object[key];
      // Most fields are missing or are text, and a call for each would double the time.
      if (typeof given === "string" ? given.length <= longest : given == null && mayBeMissing)
        continue;
      const value = read(given);
      if (value === INVALID) return INVALID;
      if (value === given) continue;
      if (!copy) {
        copy = {};
        for (const field of fields) copy[field.key] = object[field.key];
      }
      copy[key] = value;
    }
    return copy ?? object;
  };
}

function buildListReader(read: Reader): Reader {
  return (given) => {
    if (!Array.isArray(given)) return INVALID;
    const list: unknown[] = given;
    let copy: unknown[] | undefined;
    for (let index = 0; index < list.length; index++) {
      const value = read(list[index]);
      if (value === INVALID) return INVALID;
      if (value !== list[index]) (copy ??= list.slice())[index] = value;
    }
    return copy ?? list;
  };
}

function buildMapReader(readKey: Reader, readValue: Reader): Reader {
  return (map) => {
    if (!(map instanceof Map)) return INVALID;
    const copy = new Map<unknown, unknown>();
    for (const [givenKey, given] of map) {
      const [key, value] = [readKey(givenKey), readValue(given)];
      if (key === INVALID || value === INVALID) return INVALID;
      copy.set(key, value);
    }
    return copy;
  };
}

function buildUnionReader(forms: readonly Reader[]): Reader {
  return (given) => {
    for (const read of forms) {
      const value = read(given);
      if (value !== INVALID) return value;
    }
    return INVALID;
  };
}

/** Nothing for a kind of schema, or a check, that is too rare to need a quick way. */
function buildQuickReader(schema: Schema): Reader | undefined {
  const def = getDefinition(schema);
  const longest = def.type === "string" ? findLongestText(schema) : -1;
  if (longest >= 0)
    return (value) => (typeof value === "string" && value.length <= longest ? value : INVALID);
  if (def.checks?.length || "format" in def) return undefined;
  switch (def.type) {
    case "unknown":
      return (value) => value;
    case "boolean":
      return (value) => (typeof value === "boolean" ? value : INVALID);
    case "number":
      return (value) => (Number.isFinite(value) ? value : INVALID);
    case "enum": {
      const choices: unknown[] = Object.values(def.entries);
      return (value) => (choices.includes(value) ? value : INVALID);
    }
    case "custom":
      return (value) => (def.fn(value) ? value : INVALID);
    case "transform":
      return (value) => def.transform(value, { value, issues: [] });
    case "optional":
    case "nullable": {
      const [missing, read] = [
        def.type === "nullable" ? null : undefined,
        buildReader(def.innerType),
      ];
      return (value) => (value === missing ? value : read(value));
    }
    case "catch": {
      const read = buildReader(def.innerType);
      return (given) => {
        const value = read(given);
        return value === INVALID ? z.parse(schema, given) : value;
      };
    }
    case "pipe": {
      const [first, second] = [buildReader(def.in), buildReader(def.out)];
      return (given) => {
        const value = first(given);
        return value === INVALID ? INVALID : second(value);
      };
    }
    case "union":
      return buildUnionReader(def.options.map(buildReader));
    case "array":
      return buildListReader(buildReader(def.element));
    case "map":
      return buildMapReader(buildReader(def.keyType), buildReader(def.valueType));
    case "object":
      return buildObjectReader(def.shape);
    default:
      return undefined;
  }
}

function buildReader(schema: Schema): Reader {
  const readSlowly: Reader = (value) => {
    const read = z.safeParse(schema, value);
    return read.success ? read.data : INVALID;
  };
  return buildQuickReader(schema) ?? readSlowly;
}

/**
 * Builds a schema when it is first needed, with a quick way through it. What it reads may be the
 * caller's own object, with its other fields, so it must be neither changed nor stored. The schema
 * may have no defaults and no strict objects.
 */
export function buildQuickSchema<Built extends z.ZodMiniType>(build: () => Built): () => Built {
  let quick: Built | undefined;
  return () => {
    if (quick) return quick;
    const schema = build();
    return (quick = z.withParser(
      schema,
      buildReader(schema) as (value: unknown) => z.output<Built>,
    ));
  };
}
