// A handled throw in a beforeExit listener revives the loop, so beforeExit fires again.
// rules: errors.hidden-immediate, loop.before-exit
process.on('uncaughtException', () => console.log('uncaught'));
process.on('beforeExit', () => console.log('beforeExit'));
process.once('beforeExit', () => { throw new Error('boom'); });
process.on('exit', (code) => console.log('exit', code));
