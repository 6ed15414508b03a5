// The link after finally runs three microtasks after the callback, with the original value.
// rules: promise.finally
let chain = Promise.resolve();
for (let hop = 1; hop <= 5; hop++) chain = chain.then(() => console.log('hop ' + hop));
Promise.resolve('original')
  .finally(() => console.log('finally'))
  .then(console.log);
