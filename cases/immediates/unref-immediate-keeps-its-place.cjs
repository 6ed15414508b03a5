// Unref'd immediates run in their place in the batch, even behind the last ref'd one.
// rules: immediates.unref, immediates.swap
setImmediate(() => console.log('unref before')).unref();
setImmediate(() => console.log('ref'));
setImmediate(() => console.log('unref after')).unref();
