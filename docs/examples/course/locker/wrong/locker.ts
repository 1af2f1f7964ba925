export class Locker {
  private readonly items: string[] = [];

  constructor(private readonly room: number) {
    if (room < 0) throw new RangeError('the room cannot be negative');
  }

  get free(): number {
    return this.room - this.items.length;
  }

  put(item: string): void {
    // The fault: an item that is refused stays in the locker.
    this.items.push(item);
    if (this.free < 0) throw new RangeError(`no room for ${item}`);
  }

  toString(): string {
    return this.items.join(', ');
  }
}
