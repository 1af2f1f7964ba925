def price(grams: int) -> int:
    return 2
