// An unref'd immediate queued by the last ref'd immediate never runs.
// rules: loop.alive, immediates.unref
process.on('beforeExit', () => console.log('beforeExit'));
setImmediate(() => {
  console.log('immediate');
  setImmediate(() => console.log('unref immediate')).unref();
});
