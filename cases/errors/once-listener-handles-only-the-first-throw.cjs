// A listener added with once handles one throw, and the next throw is fatal.
// rules: errors.fatal, immediates.throw
process.once('uncaughtException', () => console.log('uncaught'));
process.on('exit', (code) => console.log('exit', code));
setImmediate(() => { throw new Error('first'); });
setImmediate(() => { throw new Error('second'); });
setImmediate(() => console.log('third immediate'));
