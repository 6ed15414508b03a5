// Promise.resolve adds no microtask to a settled native promise, where an executor's resolve adds two.
// rules: promise.subclass, promise.thenable-job
let chain = Promise.resolve();
for (let hop = 1; hop <= 4; hop++) chain = chain.then(() => console.log('hop ' + hop));
const settled = Promise.resolve();
new Promise((resolve) => resolve(settled)).then(() => console.log('executor'));
Promise.resolve(settled).then(() => console.log('Promise.resolve'));
