// A till: it adds items to a basket, takes them out, and prints the bill.
import { createInterface } from 'node:readline/promises';

const prices = { apple: 40, bread: 220, cheese: 575, milk: 110 };
const most = 20;
const terminal = createInterface({ input: process.stdin, output: process.stdout });

export function discount(total, items) {
  if (total >= 5000) return Math.floor(total / 10);
  if (total >= 2000 || items > 12) return Math.floor(total / 20);
  return 0;
}

export function delivery(total, miles) {
  if (total > 4000) return 0;
  if (miles <= 3) return 150;
  return 150 + (miles - 3) * 25;
}

export function money(cents) {
  return `$${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, '0')}`;
}

export function cheapest(list) {
  let best = list[0];
  for (const price of list) {
    if (price < best) best = price;
  }
  return best;
}

async function add(basket) {
  const name = await terminal.question('Item: ');
  if (!(name in prices)) {
    console.log('We do not sell that.');
    return;
  }
  const count = Number(await terminal.question('How many? '));
  if (count < 1 || count > most) {
    console.log(`Take from 1 to ${most}.`);
    return;
  }
  basket.set(name, (basket.get(name) ?? 0) + count);
  console.log(`You have ${basket.get(name)} of ${name}.`);
}

async function remove(basket) {
  const name = await terminal.question('Item: ');
  if (basket.has(name)) {
    basket.delete(name);
    console.log('Removed.');
  } else {
    console.log('It is not in the basket.');
  }
}

function show(basket) {
  if (basket.size === 0) {
    console.log('The basket is empty.');
    return;
  }
  const names = [...basket.keys()].sort();
  for (const name of names) {
    console.log(`${basket.get(name)} x ${name}: ${money(prices[name] * basket.get(name))}`);
  }
  console.log(`Cheapest: ${money(cheapest(names.map((name) => prices[name])))}`);
}

async function pay(basket) {
  let total = 0;
  let items = 0;
  for (const [name, count] of basket) {
    total += prices[name] * count;
    items += count;
  }
  const saved = discount(total, items);
  const fee = delivery(total, Number(await terminal.question('Miles: ')));
  if (saved > 0) console.log(`Discount: ${money(saved)}`);
  console.log(`Delivery: ${money(fee)}`);
  console.log(`To pay: ${money(total - saved + fee)}`);
}

async function main() {
  const basket = new Map();
  while (true) {
    const choice = await terminal.question('Command: ');
    if (choice === 'add') await add(basket);
    else if (choice === 'remove') await remove(basket);
    else if (choice === 'show') show(basket);
    else if (choice === 'pay') {
      await pay(basket);
      break;
    } else {
      console.log('Unknown command.');
    }
  }
  terminal.close();
}

main();
