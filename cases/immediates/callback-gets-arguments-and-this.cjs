// An immediate's callback gets the extra arguments, and the immediate as this.
// rules: immediates.arguments
const immediate = setImmediate(function (...values) {
  console.log(this === immediate, values.join(' '));
}, 'a', 'b', 'c', 'd');
