// An immediate queued by a tick between two immediates does not join the running batch.
// rules: immediates.swap, immediates.checkpoint
setImmediate(() => {
  process.nextTick(() => setImmediate(() => console.log('from tick')));
});
setImmediate(() => {
  console.log('rest of batch');
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 4; Date.now() < end;);
});
