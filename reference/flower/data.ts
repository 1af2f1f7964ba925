export const words =
  `ant baboon badger bat bear beaver camel cat clam cobra cougar coyote crow deer dog donkey duck eagle
ferret fox frog goat goose hawk lion lizard llama mole monkey moose mouse mule newt otter owl panda parrot pigeon python
rabbit ram rat raven rhino salmon seal shark sheep skunk sloth snake spider stork swan tiger toad trout turkey turtle
weasel whale wolf wombat zebra`.split(/\s+/);

export const mostMisses = 8;

/** Each digit is a petal, which falls with the miss of that number. */
const bloom = ['  3 4 5', '  2 O 6', '  1 8 7'];
const stem = '    |  ';

export function picture(misses: number): string {
  const head = bloom.map((row) => row.replace(/\d/g, (petal) => (Number(petal) > misses ? '#' : ' ')));
  const rows = misses < mostMisses ? head : ['       ', '    x  ', stem];
  return [...rows, stem, stem, ''].join('\n');
}
