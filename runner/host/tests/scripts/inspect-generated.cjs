// Line breaks and columns, on values from a seeded generator.
const { inspect } = require('node:util');

const VALUES = 40;
let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pick = (...makers) => makers[below(makers.length)];
const several = (most, make) => Array.from({ length: below(most) }, make);
const word = (most) => several(most, () => pick(...'abcdefgh_ 1\n\'é語')).join('');
const number = () => (below(10 ** below(6)) - 3) / pick(1, 1, 1, 4);
class Thing {}

function value(depth, ancestors) {
  const leaf = pick(number, number, () => word(6), () => word(40), () => null, () => 5n, () => word);
  if (depth === 0 || below(5) === 0) return leaf();
  const child = () => value(depth - 1, ancestors);
  const fill = (object) => {
    ancestors.push(object);
    several(5, () => { object[word(8)] = child(); });
    return ancestors.pop();
  };
  return pick(
    () => several(5, child),
    () => several(9, child),
    () => several(pick(12, 30, 30, 120), leaf),
    () => Object.assign(several(20, number), { [below(40)]: 1 }),
    () => fill(pick({}, {}, new Thing(), Object.create(null), several(9, leaf), () => {})),
    () => fill({}),
    () => new Map(several(4, () => [leaf(), child()])),
    () => new Set(several(9, child)),
    () => Promise.resolve(child()),
    () => ancestors[below(ancestors.length + 1)],
  )();
}

for (let count = 0; count < VALUES; count++) {
  const options = pick({}, {}, { depth: 5 }, { breakLength: 40 + below(90) }, { compact: 1 + below(4) });
  console.log(inspect(value(1 + below(4), []), options));
}
