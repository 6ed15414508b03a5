// With UV_THREADPOOL_SIZE=1, jobs complete in the order of submission.
const fs = require('fs');

for (const name of ['a', 'b', 'c']) fs.stat(__filename, () => console.log(name));
