// An unhandled rejection is reported while the main module is still awaiting.
// rules: entry.tla, errors.rejection-timing
process.on('unhandledRejection', () => console.log('unhandledRejection'));
Promise.reject(new Error('lost'));
await null;
console.log('after value');
await new Promise((resolve) => setImmediate(resolve));
console.log('after immediate');
