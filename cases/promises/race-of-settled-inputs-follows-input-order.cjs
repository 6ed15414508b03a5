// Among inputs that have already settled, Promise.race takes the first listed, not the oldest or a plain value.
// rules: promise.combinators
let chain = Promise.resolve();
for (let hop = 1; hop <= 3; hop++) chain = chain.then(() => console.log('hop ' + hop));
const older = Promise.resolve('older');
const newer = Promise.resolve('newer');
Promise.race([newer, 'plain', older]).then(console.log);
