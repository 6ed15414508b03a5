// Two stats settle in either order, but Promise.all never lists their results in any order but that of the calls.
// rules: choice.pool-finish, pool.promise-api
// since: 20
import { stat } from 'node:fs/promises';
async function look(label) {
  await stat(import.meta.filename);
  console.log('settled', label);
  return label;
}
const results = await Promise.all([look('a'), look('b')]);
console.log(results.join(' '));
