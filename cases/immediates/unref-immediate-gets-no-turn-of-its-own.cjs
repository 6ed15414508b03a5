// An unref'd immediate queued by the last live immediate never runs.
// rules: immediates.unref, loop.alive
setImmediate(() => {
  console.log('outer');
  setImmediate(() => console.log('inner')).unref();
});
process.on('exit', () => console.log('exit'));
