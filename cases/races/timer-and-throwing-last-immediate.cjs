// A zero timer fires before a last immediate that throws or after that immediate's own immediate, never between them.
// rules: choice.first-timer, errors.immediate-last
process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => console.log('timer'), 0);
setImmediate(() => {
  setImmediate(() => console.log('nested immediate'));
  throw new Error('last');
});
