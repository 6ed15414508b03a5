// Ticks stay in order when the queue grows to thousands of entries while it is being drained.
// rules: checkpoint.tick-fifo, checkpoint.unbounded
let queued = 0;
let ran = 0;
let misplaced = 0;
function add() {
  if (queued === 5000) return;
  const place = queued++;
  process.nextTick(() => {
    if (place !== ran++) misplaced++;
    add();
    add();
  });
}
add();
setImmediate(() => console.log(ran + ' ran, ' + misplaced + ' misplaced'));
