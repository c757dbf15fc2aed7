// schemas/CLOUD.json: a JSON Schema of each config that is YAML or JSON, as people write it.
import { getDefault, listClouds } from "./config/tables.js";

/** These clouds' files are written as JSON, and their controllers match the names of keys in any letter case. */
const AS_JSON = ["azure"];

/** JSON Schema's patterns have no flag for that: `vm` becomes `[vV][mM]`. */
const inAnyCase = (words) =>
  `^(?:${words.map((word) => word.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`)).join("|")})$`;

/** Any key may be null, which leaves it unset. */
const orNull = (type) => ({ type: [type, "null"] });

/** The controller skips a key that it does not know, so that is no error. An editor strikes it through. */
const UNKNOWN_KEY = {
  deprecated: true,
  description: "The controller does not know this key, and skips it.",
};

function describeText({ choices, ignoresCase, examples, refusesBareScalars }) {
  const text = { ...orNull("string"), examples };
  // Go turns a bare number or boolean into text.
  if (!choices)
    return refusesBareScalars ? text : { anyOf: [text, { type: "number" }, { type: "boolean" }] };
  // Empty text leaves a key unset, too.
  const exact = { enum: [...choices, "", null] };
  return ignoresCase ? { anyOf: [exact, { type: "string", pattern: inAnyCase(choices) }] } : exact;
}

/** Go reads YAML 1.1, where these are booleans. An editor takes them for text. */
const OLDER_BOOLEANS = {
  type: "string",
  pattern: "^(?:[yYnN]|[yY]es|YES|[nN]o|NO|[oO]n|ON|[oO]ff|OFF)$",
};

function describeShape(shape, key, isYaml) {
  switch (shape.kind) {
    case "text":
      return describeText(key);
    case "boolean":
      return isYaml ? { anyOf: [orNull("boolean"), OLDER_BOOLEANS] } : orNull("boolean");
    case "float":
      return orNull("number");
    case "integer":
      return { ...orNull("integer"), minimum: shape.min, maximum: shape.max };
    case "list":
      return { ...orNull("array"), items: describeText(key) };
    case "map":
      return { ...orNull("object"), additionalProperties: describeShape(shape.of, key, isYaml) };
  }
}

function describeSection(section, cloud, pointer) {
  const { keys, sections = [], removedKeys = [], foreignNames = [] } = section;
  const locate = (name) => `${pointer}/properties/${name}`;
  const describeChild = (child) => {
    const within = (step) => describeSection(child, cloud, locate(child.name) + step);
    if (child.listField) return { ...orNull("array"), items: within("/items") };
    return child.namedField
      ? { ...orNull("object"), additionalProperties: within("/additionalProperties") }
      : within("");
  };
  const describe = (row) => ({ description: cloud.describe(row, section) || undefined });
  const properties = Object.fromEntries([
    ...keys.map((key) => [
      key.name,
      {
        ...describe(key),
        ...describeShape(key.type.shape, key, !AS_JSON.includes(cloud.name)),
        default: getDefault(key),
      },
    ]),
    ...sections.map((child) => [child.name, { ...describe(child), ...describeChild(child) }]),
  ]);
  // Other spellings, removed keys and other programs' keys pass, but an editor does not offer them.
  const spellings = AS_JSON.includes(cloud.name) ? Object.keys(properties) : [];
  const skipped = [...removedKeys.map(({ name }) => name), ...foreignNames];
  const patterns = [
    ...spellings.map((name) => [
      `^(?!${name}$)${inAnyCase([name]).slice(1)}`,
      { $ref: locate(name) },
    ]),
    ...(skipped.length > 0 ? [[inAnyCase(skipped), true]] : []),
  ];
  return {
    ...orNull("object"),
    properties,
    patternProperties: patterns.length > 0 ? Object.fromEntries(patterns) : undefined,
    additionalProperties: UNKNOWN_KEY,
  };
}

function writeSchema(cloud, { root }) {
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: `The config of ${cloud.title}'s cloud controller`,
    ...describeSection(root, cloud, "#"),
  };
  schema.properties.$schema = {
    description: "Where an editor finds this schema. The controller skips it.",
    type: "string",
  };
  return `${JSON.stringify(schema, undefined, 2)}\n`;
}

export const pages = () =>
  Object.fromEntries(
    listClouds().flatMap((cloud) =>
      cloud.dialects
        .filter(({ isIni }) => !isIni)
        .map((dialect) => [`schemas/${cloud.name}.json`, writeSchema(cloud, dialect)]),
    ),
  );
