// The script waits for a job's effect without ever reaching poll.
const fs = require('fs');

const folder = fs.mkdtempSync(`${require('os').tmpdir()}/tickorder-`);
fs.rmdir(folder, () => console.log('removed'));
while (fs.existsSync(folder));
