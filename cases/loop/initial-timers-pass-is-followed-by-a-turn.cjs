// An unref'd immediate queued by a timer of the initial pass runs, although nothing is alive any more.
// rules: loop.initial-timers, loop.last-turn
process.on('beforeExit', () => console.log('beforeExit'));
setTimeout(() => {
  setImmediate(() => console.log('unref immediate')).unref();
}, 1);
for (const end = Date.now() + 4; Date.now() < end;);
