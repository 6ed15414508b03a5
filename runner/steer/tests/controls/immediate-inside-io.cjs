// From an I/O callback, an immediate comes before any timer.
require('fs').stat(__filename, () => {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
});
