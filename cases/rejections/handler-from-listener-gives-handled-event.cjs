// A handler attached by the unhandledRejection listener runs, and rejectionHandled follows in the same checkpoint.
// rules: errors.rejection-handled, checkpoint.rejections-last
process.on('unhandledRejection', (reason, promise) => promise.catch(() => console.log('caught')));
process.on('rejectionHandled', () => console.log('rejectionHandled'));
setImmediate(() => console.log('immediate'));
Promise.reject('a');
