// `npm run soak [-- handoffs|tasks]`
const parts = { handoffs: () => import('./soak-handoffs'), tasks: () => import('./soak-tasks') };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);

if (!wanted.every((name) => Object.hasOwn(parts, name))) {
  console.error(`Usage: npm run soak [-- ${Object.keys(parts).join('|')}]`);
  process.exit(2);
}
for (const name of wanted) await parts[name]();

export {};
