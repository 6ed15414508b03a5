// A rejection in a timer is reported before the next timer of the same list can attach a handler.
// rules: errors.rejection-timing
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
let promise;
setTimeout(() => { promise = Promise.reject('a'); }, 1);
setTimeout(() => promise.catch(() => console.log('caught')), 1);
for (const end = Date.now() + 4; Date.now() < end;);
