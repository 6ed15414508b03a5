// Three timers made together may be cut into runs anywhere, but all the immediates of one run come before the next run.
// rules: choice.timer-split, immediates.swap, timers.now-is-frozen
for (const label of ['a', 'b', 'c']) {
  setTimeout(() => {
    console.log('timer', label);
    setImmediate(() => console.log('immediate', label));
  }, 2);
}
