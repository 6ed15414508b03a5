// Rejections are reported in the order of rejecting, not of creating the promises.
// rules: errors.rejection-timing
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
let rejectOlder;
new Promise((resolve, reject) => { rejectOlder = reject; });
Promise.reject('newer');
rejectOlder('older');
