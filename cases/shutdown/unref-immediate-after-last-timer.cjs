// From Node 20, an unref'd immediate left by the last timer of a running loop never runs.
// rules: loop.last-turn, loop.order-old, loop.order-new
process.on('beforeExit', () => console.log('beforeExit'));
setImmediate(() => {
  setTimeout(() => {
    console.log('timer');
    setImmediate(() => console.log('unref immediate')).unref();
  }, 1);
});
