// A promise resolved with itself is rejected on the spot.
// rules: promise.thenable-job
let chain = Promise.resolve();
for (let hop = 1; hop <= 2; hop++) chain = chain.then(() => console.log('hop ' + hop));
let resolveSelf;
const promise = new Promise((resolve) => (resolveSelf = resolve));
promise.catch((error) => console.log('TypeError ' + (error instanceof TypeError)));
resolveSelf(promise);
