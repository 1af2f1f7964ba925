import pytest
from stats import mean, median, report, tally


@pytest.mark.parametrize("count", range(1, 8))
def test_mean(count: int) -> None:
    assert mean(list(range(count))) == pytest.approx((count - 1) / 2)


@pytest.mark.parametrize("count", range(1, 8))
def test_median(count: int) -> None:
    assert median(list(range(count, 0, -1))) == (count + 1) / 2


@pytest.mark.parametrize(
    ("text", "counts"), [("", {}), ("a", {"a": 1}), ("a A", {"a": 2}), ("a b a", {"a": 2, "b": 1})]
)
def test_tally(text: str, counts: dict[str, int]) -> None:
    assert tally(text) == counts


def test_no_values() -> None:
    with pytest.raises(ValueError):
        mean([])


def test_report(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture) -> None:
    monkeypatch.setattr("builtins.input", lambda _: "1 2 3")
    report()
    assert capsys.readouterr().out == "Mean: 2.0\n"
