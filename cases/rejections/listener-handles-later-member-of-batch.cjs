// From Node 20, a rejection is reported even though the listener for an earlier one of its batch has just handled it.
// rules: errors.rejection-batch
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.once('unhandledRejection', () => later.catch(() => console.log('caught b')));
Promise.reject('a');
const later = Promise.reject('b');
