// A result takes one microtask to pass a link that has no handler for it.
// rules: promise.chain-hop
let chain = Promise.resolve();
for (let hop = 1; hop <= 3; hop++) chain = chain.then(() => console.log('hop ' + hop));
Promise.resolve().catch(() => {}).then(() => console.log('fulfilled'));
Promise.reject().then(() => {}).catch(() => console.log('rejected'));
