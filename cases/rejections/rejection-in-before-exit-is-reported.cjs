// A rejection in a beforeExit listener is reported before exit, without reviving the loop.
// rules: errors.rejection-timing, loop.before-exit
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('beforeExit', () => console.log('beforeExit'));
process.once('beforeExit', () => Promise.reject('a'));
process.on('exit', (code) => console.log('exit', code));
