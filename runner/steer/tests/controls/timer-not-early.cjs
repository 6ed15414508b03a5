// Timers count whole milliseconds, so by a finer clock they are early by less than one.
const hrtimeMs = () => {
  const [seconds, nanos] = process.hrtime();
  return seconds * 1e3 + nanos / 1e6;
};

function wait(delay, ...later) {
  if (!delay) return console.log('never early');
  const [date, hrtime] = [Date.now(), hrtimeMs()];
  setTimeout(() => {
    if (Date.now() - date < delay - 1) console.log('early by Date.now');
    if (hrtimeMs() - hrtime <= delay - 1) console.log('early by hrtime');
    wait(...later);
  }, delay);
}
wait(5, 1, 20, 2, 3);
