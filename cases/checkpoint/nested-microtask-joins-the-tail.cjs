// A microtask queued by a microtask runs behind those that were already waiting.
// rules: checkpoint.one-microtask-queue
queueMicrotask(() => {
  queueMicrotask(() => console.log('nested'));
  console.log('first');
});
Promise.resolve().then(() => console.log('second'));
