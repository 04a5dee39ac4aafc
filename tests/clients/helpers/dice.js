/** Seeded random numbers: the minimal standard generator of Park and Miller. */
export class Dice {
  constructor(seed) {
    this.state = seed * 7919;
  }

  between(low, high) {
    this.state = (this.state * 48271) % 2147483647;
    return low + ((high - low) * this.state) / 2147483647;
  }

  normal() {
    return Math.sqrt(-2 * Math.log(this.between(0, 1))) * Math.cos(this.between(0, 2 * Math.PI));
  }

  within([west, south, east, north]) {
    return [this.between(west, east), this.between(south, north)];
  }
}
