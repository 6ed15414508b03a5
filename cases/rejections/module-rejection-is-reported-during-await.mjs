// In an ES module, a rejection survives an await of a plain value unreported, but not an await of an immediate.
// rules: errors.rejection-timing, entry.tla
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
Promise.reject('a');
await null;
console.log('after plain value');
await new Promise((resolve) => setImmediate(resolve));
console.log('after immediate');
