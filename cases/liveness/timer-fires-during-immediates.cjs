// A timer fires while immediates keep queueing each other.
// rules: liveness.timer-due
let fired = false;
setTimeout(() => { fired = true; }, 10);
(function turn() {
  if (fired) console.log('fired');
  else setImmediate(turn);
})();
