// An immediate may run before a zero timer whose throw is fatal, but never after it.
// rules: choice.first-timer, errors.fatal
setImmediate(() => console.log('immediate'));
setTimeout(() => {
  console.log('timer');
  throw new Error('fatal');
}, 0);
