// An immediate queued by an immediate waits behind the rest of the batch and behind a timer that is due.
// rules: immediates.swap
setImmediate(() => {
  setImmediate(() => console.log('nested'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 4; Date.now() < end;);
});
setImmediate(() => console.log('rest of batch'));
