// A promise returned by a finally callback holds the chain back without replacing its value.
// rules: promise.finally
const cleanUp = () => new Promise((resolve) => {
  setImmediate(() => {
    resolve('replacement');
    console.log('cleaned up');
  });
});
Promise.resolve('original').finally(cleanUp).then(console.log);
