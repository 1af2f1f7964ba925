from postage import price


def test_light() -> None:
    assert price(100) == 2


def test_heavy() -> None:
    assert price(101) == 5
