// A timer's rejection is reported if the immediate that handles it comes second, and then never without rejectionHandled.
// rules: choice.first-timer, errors.rejection-timing, errors.rejection-handled
process.on('unhandledRejection', () => console.log('unhandledRejection'));
process.on('rejectionHandled', () => console.log('rejectionHandled'));
const promise = new Promise((resolve, reject) => setTimeout(reject, 0, 'reason'));
setImmediate(() => {
  promise.catch(() => console.log('caught'));
});
