// A timer's callback is called with the timer as this, and with no arguments of its own.
// rules: timers.arguments
const timer = setTimeout(function (...values) {
  console.log(this === timer, values.length);
}, 1);
