// A top-level await of a plain value takes one microtask, like any other await.
// rules: entry.tla, promise.await-hop
let chain = Promise.resolve();
for (let hop = 1; hop <= 3; hop++) chain = chain.then(() => console.log('hop ' + hop));
await null;
console.log('resumed');
