// Exit waits for the pool's threads, which must not stay held.
require('fs').stat(__filename, () => console.log('stat'));
console.log('exit');
process.exit();
