// A tick's refresh of the next timer is lost if both timers share a run and works if they do not, but the timer never fires twice.
// rules: choice.timer-split, timers.refresh-lost
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => {
    console.log('refresh');
    second.refresh();
  });
}, 2);
const second = setTimeout(() => console.log('second'), 2);
