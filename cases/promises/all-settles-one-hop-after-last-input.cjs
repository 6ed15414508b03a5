// Promise.all reacts one microtask behind its slowest input and keeps the values in input order.
// rules: promise.combinators
let chain = Promise.resolve();
for (let hop = 1; hop <= 4; hop++) chain = chain.then(() => console.log('hop ' + hop));
const slow = Promise.resolve().then(() => 'slow');
Promise.all([slow, 'fast']).then((values) => console.log(values.join(' ')));
slow.then(() => console.log('slow input'));
