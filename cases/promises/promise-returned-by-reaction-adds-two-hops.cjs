// A reaction that returns a settled promise delays the next link by two microtasks.
// rules: promise.thenable-job
let chain = Promise.resolve();
for (let hop = 1; hop <= 5; hop++) chain = chain.then(() => console.log('hop ' + hop));
Promise.resolve().then(() => Promise.resolve()).then(() => console.log('after promise'));
Promise.resolve().then(() => 'plain').then(() => console.log('after value'));
