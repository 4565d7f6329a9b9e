"""Which pages of two printings differ, and how to list them."""

from collections.abc import Sequence


def pages_that_differ(before: Sequence[str], now: Sequence[str]) -> list[int]:
    return [number for number, page in enumerate(now, 1) if page not in before[number - 1 : number]]


def ranges(numbers: Sequence[int]) -> str:
    """Return the numbers as a print dialog takes them, such as "1-3, 7"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
