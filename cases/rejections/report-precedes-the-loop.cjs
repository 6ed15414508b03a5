// A rejection in the main script is reported before an overdue timer and an immediate.
// rules: errors.rejection-timing
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
setTimeout(() => console.log('timer'), 1);
setImmediate(() => console.log('immediate'));
Promise.reject('a');
for (const end = Date.now() + 4; Date.now() < end;);
