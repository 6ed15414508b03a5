// An executor runs to its end during construction, but a reaction waits even though the promise has settled.
// rules: promise.executor-sync, promise.then-fifo
const promise = new Promise((resolve) => {
  resolve();
  console.log('executor ends');
});
promise.then(() => console.log('reaction'));
console.log('main ends');
