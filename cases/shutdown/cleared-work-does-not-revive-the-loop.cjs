// A timer and an immediate that beforeExit creates and clears again do not make it fire twice.
// rules: loop.before-exit, loop.alive
process.on('beforeExit', () => console.log('beforeExit'));
process.once('beforeExit', () => {
  clearTimeout(setTimeout(() => console.log('timer'), 1));
  clearImmediate(setImmediate(() => console.log('immediate')));
});
process.on('exit', (code) => console.log('exit', code));
