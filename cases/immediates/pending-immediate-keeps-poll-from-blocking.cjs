// A chain of immediates runs to its end without waiting for a distant timer.
// rules: immediates.idle-handle, loop.poll-timeout
setTimeout(() => console.log('timer'), 60);
setImmediate(() => {
  setImmediate(() => {
    setImmediate(() => console.log('third immediate'));
  });
});
