// A timer that falls due while another timer's callback is busy waits behind the immediates.
// rules: timers.now-is-frozen
setTimeout(() => {
  console.log('busy timer');
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 42; Date.now() < end;);
}, 1);
setTimeout(() => console.log('fell due meanwhile'), 40);
