// A throw in a finally callback reaches the next link two microtasks sooner than a rejection passing through.
// rules: promise.finally
let chain = Promise.resolve();
for (let hop = 1; hop <= 5; hop++) chain = chain.then(() => console.log('hop ' + hop));
Promise.reject('passed through').finally(() => {}).catch(console.log);
Promise.resolve()
  .finally(() => {
    throw 'thrown';
  })
  .catch(console.log);
