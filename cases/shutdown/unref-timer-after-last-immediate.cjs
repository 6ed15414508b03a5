// From Node 20, an overdue unref'd timer left by the last immediate still fires.
// rules: loop.last-turn, loop.order-new, loop.order-old
process.on('beforeExit', () => console.log('beforeExit'));
setImmediate(() => {
  setTimeout(() => console.log('unref timer'), 1).unref();
  for (const end = Date.now() + 4; Date.now() < end;);
});
