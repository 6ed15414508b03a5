// Promise.try calls its function at once and is already rejected if that threw.
// rules: promise.try
// since: 24
let chain = Promise.resolve();
for (let hop = 1; hop <= 2; hop++) chain = chain.then(() => console.log('hop ' + hop));
Promise.try(() => {
  console.log('called');
  throw new Error('boom');
}).catch(() => console.log('rejected'));
console.log('main ends');
