// From an unhandledRejection listener a zero timer and an immediate run in either order, but neither before the next report.
// rules: choice.first-timer, errors.rejection-batch
process.on('unhandledRejection', (reason) => {
  if (reason === 'second') return console.log('second report');
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
});
Promise.reject('first');
Promise.reject('second');
