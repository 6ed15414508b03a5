// While an immediate is queued, the loop does not wait for a distant timer.
// rules: loop.poll-timeout, immediates.idle-handle
const distant = setTimeout(() => console.log('distant timer'), 1000);
function step(turn) {
  console.log('immediate', turn);
  if (turn < 3) setImmediate(step, turn + 1);
  else clearTimeout(distant);
}
setImmediate(step, 1);
