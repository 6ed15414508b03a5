// A timer and an immediate set the exit code in either order, and the process never ends with the earlier value.
// rules: choice.first-timer, errors.exit-codes
function finish(label, code) {
  console.log(label);
  process.exitCode = code;
}
setTimeout(finish, 0, 'timer', 2);
setImmediate(finish, 'immediate', 3);
