"""A till: it adds items to a basket, takes them out, and prints the bill."""

PRICES = {"apple": 40, "bread": 220, "cheese": 575, "milk": 110}
MOST = 20


def discount(total: int, items: int) -> int:
    """In cents."""
    if total >= 5000:
        return total // 10
    if total >= 2000 or items > 12:
        return total // 20
    return 0


def delivery(total: int, miles: int) -> int:
    if total > 4000:
        return 0
    if miles <= 3:
        return 150
    return 150 + (miles - 3) * 25


def money(cents: int) -> str:
    return f"${cents // 100}.{cents % 100:02d}"


def cheapest(prices: list[int]) -> int:
    best = prices[0]
    for price in prices:
        if price < best:
            best = price
    return best


def add(basket: dict[str, int]) -> None:
    name = input("Item: ")
    if name not in PRICES:
        print("We do not sell that.")
        return
    count = int(input("How many? "))
    if count < 1 or count > MOST:
        print(f"Take from 1 to {MOST}.")
        return
    basket[name] = basket.get(name, 0) + count
    print(f"You have {basket[name]} of {name}.")


def remove(basket: dict[str, int]) -> None:
    name = input("Item: ")
    if name in basket:
        del basket[name]
        print("Removed.")
    else:
        print("It is not in the basket.")


def total_of(basket: dict[str, int]) -> int:
    total = 0
    for name, count in basket.items():
        total += PRICES[name] * count
    return total


def show(basket: dict[str, int]) -> None:
    if len(basket) == 0:
        print("The basket is empty.")
        return
    for name in sorted(basket):
        print(f"{basket[name]} x {name}: {money(PRICES[name] * basket[name])}")
    print(f"Cheapest: {money(cheapest([PRICES[name] for name in basket]))}")


def pay(basket: dict[str, int]) -> None:
    total = total_of(basket)
    saved = discount(total, sum(basket.values()))
    fee = delivery(total, int(input("Miles: ")))
    if saved > 0:
        print(f"Discount: {money(saved)}")
    print(f"Delivery: {money(fee)}")
    print(f"To pay: {money(total - saved + fee)}")


def main() -> None:
    basket: dict[str, int] = {}
    while True:
        choice = input("Command: ")
        if choice == "add":
            add(basket)
        elif choice == "remove":
            remove(basket)
        elif choice == "show":
            show(basket)
        elif choice == "pay":
            pay(basket)
            break
        else:
            print("Unknown command.")


if __name__ == "__main__":
    main()
