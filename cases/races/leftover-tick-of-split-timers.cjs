// The tick of a timer that throws runs after the next timer if they share a run and before it if not, but never before the listener.
// rules: choice.timer-split, errors.timer, errors.handler-first
process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => {
  process.nextTick(() => console.log('tick'));
  throw new Error('first');
}, 2);
setTimeout(() => console.log('second timer'), 2);
