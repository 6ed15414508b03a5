// The resolve from Promise.withResolvers queues the reactions at the point where it is called.
// rules: promise.with-resolvers, promise.then-fifo
// since: 22
const { promise, resolve } = Promise.withResolvers();
promise.then(() => console.log('reaction'));
queueMicrotask(() => console.log('queued before resolve'));
resolve();
queueMicrotask(() => console.log('queued after resolve'));
console.log('main ends');
