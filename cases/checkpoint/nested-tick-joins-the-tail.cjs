// A tick queued by a tick runs behind the ticks that were already waiting.
// rules: checkpoint.tick-fifo
process.nextTick(() => {
  process.nextTick(() => console.log('nested'));
  console.log('first');
});
process.nextTick(() => console.log('second'));
