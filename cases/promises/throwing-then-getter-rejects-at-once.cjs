// A then getter that throws rejects the promise one microtask sooner than a then method that throws.
// rules: promise.thenable-job
let chain = Promise.resolve();
for (let hop = 1; hop <= 3; hop++) chain = chain.then(() => console.log('hop ' + hop));
function fail() {
  throw new Error('boom');
}
Promise.resolve({ then: fail }).catch(() => console.log('method'));
Promise.resolve(Object.defineProperty({}, 'then', { get: fail })).catch(() => console.log('getter'));
