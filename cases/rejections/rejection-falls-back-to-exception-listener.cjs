// With no rejection listener, each rejection reaches uncaughtException with the origin unhandledRejection, and the loop goes on.
// rules: errors.rejection-default
process.on('uncaughtException', (error, origin) => console.log('uncaught', error.message, origin));
setImmediate(() => console.log('immediate'));
Promise.reject(new Error('a'));
Promise.reject(new Error('b'));
