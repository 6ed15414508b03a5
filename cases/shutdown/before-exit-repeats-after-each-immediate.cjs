// The beforeExit event fires again for as long as its listener queues an immediate.
// rules: loop.before-exit, loop.outer
let round = 0;
process.on('beforeExit', () => {
  console.log('beforeExit', ++round);
  if (round < 3) setImmediate(() => console.log('immediate'));
});
process.on('exit', (code) => console.log('exit', code));
