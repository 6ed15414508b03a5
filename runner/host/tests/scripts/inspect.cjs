// Values as console.log and util.inspect show them.
const { inspect, format } = require('node:util');

class Point { x = 1; y = 2; }
class List extends Array {}
class Tagged { get [Symbol.toStringTag]() { return 'Tag'; } }
class BigMap extends Map {}
class Static extends Point { static count = 3; }
const cycle = { name: 'cycle', list: [] };
cycle.list.push(cycle, { inner: cycle.list });
const rejected = Promise.reject(3);
rejected.catch(() => {});
const having = (object) => Object.assign(object, { extra: 1 });

for (const value of [
  -0, 1e21, 1e-7, NaN, -Infinity, 10n, undefined, null, true, Symbol('a b'), Symbol(),
  ["it's", `'"`, '\'"`', '\'"${', '\0\b\t\n\v\f\r\x1b\x7f\x9f\\', '\ud800 \ud83d\ude00 é'],
  { 1: 1, a_1: 2, $: 3, 'a-b': 4, '': 5, [Symbol("it's")]: 6, ['__proto__']: 7 },
  { text: 'first line of a long text\n'.repeat(4) },
  { get a() { return 1; }, set b(_) {}, get c() { return 1; }, set c(_) {}, d: undefined },
  [], {}, [, 1, , , 2, , ,], new Array(5), new Array(1e6), having([1]), List.of(1, 2), new List(),
  new Point(), new Tagged(), Point, Static, class {}, Point.prototype, Object.create(new Point()),
  Object.create(null), having(Object.create(null)), { [Symbol.toStringTag]: 'own' }, Math, JSON,
  function named() {}, () => {}, async () => {}, function* g() {}, async function* h() {},
  having(function f() {}), (async function f() {}).bind(), Object.freeze(function f() {}),
  Object.freeze(class Frozen {}), Promise, Math.max, console.log, (function* () {})(),
  new Map(), new Map([[{ a: 1 }, new Set([1, 'a'])]]), having(new Set()), new BigMap([[1, 2]]),
  new WeakMap(), new WeakSet(), new Promise(() => {}), Promise.resolve({ a: [1] }), rejected,
  new Date(0), new Date(NaN), having(new Date(0)), /a\d[b]/giu, having(/x/),
  Object(1), Object(-0), Object('ab'), Object(true), Object(1n), Object(Symbol('s')), having(Object('a')),
  new Uint8Array(3), new Float64Array([-0, 1.5]), new BigInt64Array(2), new Int8Array(0),
  new Uint16Array(120), new ArrayBuffer(3), Buffer.from('abc'), Buffer.alloc(0), Buffer.alloc(60),
  cycle, [[[[1]], [[]], {}]], { a: { b: { c: new Point(), d: Object.create(null), e: having(() => {}) } } },
  Array.from({ length: 130 }, (_, index) => index * 37), [...'abcdefghijklmnopqrstuvwxyz'],
  ['日本語', 'é', '😀', 'abc', 'x', 'yy', 'zzz', '→'],
  { [inspect.custom]: (depth, options) => `depth ${depth}\n${inspect([[1]], { ...options, depth: 0 })}` },
  [{ [inspect.custom]: () => ({ other: 1 }) }, { [inspect.custom]: () => 'two\nlines' }],
]) console.log(value);

const nested = { z: [1, 2, 3], a: { b: { c: { d: 'abcdef' } } } };
for (const options of [
  { depth: 0 }, { depth: -1 }, { depth: null }, { compact: false }, { compact: 1 }, { sorted: true },
  { breakLength: 20 }, { breakLength: Infinity, depth: 9 }, { maxArrayLength: 1 },
  { maxStringLength: 2, depth: 5, colors: false },
]) console.log(inspect(nested, options));
console.log(inspect(nested, false, null));

class Named { toString() { return 'named'; } }
const values = [1.5, -0, '12px', 3n, null, undefined, Symbol('s'), [1, [2]], { a: { b: 1 } }, new Named(), new Date(0), Buffer.from('7')];
for (const letter of 'sdifOc') console.log(values.map((value) => format(`%${letter}`, value)).join('|'));
console.log('%j %j %o', { a: [1] }, undefined, 'text');
for (const template of ['%%', '%', '%s%s%s', '%x %s', '100%% %s %%s', '']) {
  console.log(format(template), '|', format(template, 'a'), '|', format(template, 'a', { b: 1 }));
}
console.log(1, '%s', 'a');
console.log();
