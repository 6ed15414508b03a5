// From Node 20, the rest of a batch is never reported once the unhandledRejection listener has thrown.
// rules: errors.rejection-listener-throws
process.on('uncaughtException', () => console.log('uncaught'));
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.once('unhandledRejection', () => { throw new Error('boom'); });
Promise.reject('a');
Promise.reject('b');
