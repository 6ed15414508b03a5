// Under the probe's schedule, making a timer takes an hour and the jobs finish out of order.
const fs = require('fs');

const before = Date.now();
setTimeout(() => {}, 1);
console.log(Date.now() - before > 3599000 ? 'an hour passed' : 'the clock is not steered');
for (const job of [0, 1, 2]) fs.stat(__filename, () => console.log(`job ${job}`));
