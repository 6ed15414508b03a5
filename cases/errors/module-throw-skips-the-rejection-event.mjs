// A throw in an ES module has the origin unhandledRejection, although that event is not emitted.
// rules: errors.esm-main
process.on('unhandledRejection', () => console.log('unhandled'));
process.on('uncaughtException', (error, origin) => console.log('uncaught', origin));
throw new Error('boom');
