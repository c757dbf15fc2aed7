// Usage: npm run fuzz -- TARGET [SECONDS] [SEED]
//
// A target is a module in targets/ that exports `seeds` (texts to start from), `tokens` (fragments
// worth inserting) and `check(text)`. That throws if a promise is broken, and otherwise returns a
// short string for the kind of outcome. An input with a new kind of outcome joins the seeds.
import { createRandom } from "../test/support/random.js";

const MAX_LENGTH = 4096;
const MAX_CORPUS = 20_000;
const AWKWARD = [
  ..."\0\t\n\r \"'\\/:#;=[]{}%\x1b\x7f\x85\xa0\u017f\u212a\u2028\ufeff😀",
  "\ud800",
  "__proto__",
];

const [name, seconds = 600, seed = 1] = process.argv.slice(2);
const { seeds, tokens, check } = await import(`./targets/${name}.js`);
const random = createRandom(Number(seed));
const corpus = [...seeds];

function pieceOf(text) {
  const start = random.between(0, text.length);
  return text.slice(start, start + random.between(1, 60));
}

const insertions = [
  () => "",
  () => random.pick(tokens),
  () => random.pick(tokens).repeat(random.between(1, 40)),
  () => random.pick(AWKWARD),
  () => String.fromCharCode(random.between(0, random.pick([0x7f, 0xffff]))),
  () => pieceOf(random.pick(corpus)),
];

function mutate(text) {
  const start = random.between(0, text.length);
  const end = start + random.pick([0, 0, 1, random.between(2, 40)]);
  const mutant = text.slice(0, start) + random.pick(insertions)() + text.slice(end);
  return random.chance(0.6) ? mutate(mutant) : mutant.slice(0, MAX_LENGTH);
}

const outcomes = new Set();
const deadline = Date.now() + seconds * 1000;
let runs = 0;
for (; Date.now() < deadline; runs++) {
  const input = mutate(random.pick(corpus));
  try {
    const outcome = check(input);
    if (!outcomes.has(outcome) && corpus.length < MAX_CORPUS) corpus.push(input);
    outcomes.add(outcome);
  } catch (error) {
    console.error(`${name} failed on ${JSON.stringify(input)}`);
    throw error;
  }
}
console.log(
  `${name}: ${runs} inputs in ${seconds} s, ${outcomes.size} kinds of outcome, no failure`,
);
