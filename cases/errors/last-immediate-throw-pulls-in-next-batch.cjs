// When the last immediate of a batch throws, the immediate that it queued runs ahead of an overdue timer.
// rules: errors.immediate-last
process.on('uncaughtException', () => console.log('uncaught'));
setImmediate(() => {
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('inner immediate'));
  for (const end = Date.now() + 4; Date.now() < end;);
  throw new Error('boom');
});
