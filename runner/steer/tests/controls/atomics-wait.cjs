// A blocking call takes its time on every clock, however far they were stepped before.
setTimeout(() => {
  setImmediate(() => {
    setTimeout(() => console.log('timer'), 10);
    const before = Date.now();
    console.log(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30));
    const elapsed = Date.now() - before;
    console.log(elapsed >= 29 && elapsed < 2000 ? 'in time' : `after ${elapsed} ms`);
    setImmediate(() => setImmediate(() => console.log('immediate')));
  });
}, 20);
