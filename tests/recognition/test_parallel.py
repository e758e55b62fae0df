import itertools
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.errors import InvalidInputError, SetupError
from sonqol.inference import parallel
from sonqol.inference.parallel import ObjectPool, map_in_parallel, stop_if_abandoned

PATIENCE = 30


@pytest.fixture(scope="module", autouse=True)
def _two_cores():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parallel.os, "process_cpu_count", lambda: 2)
        yield


@given(st.lists(st.integers(-3, 9), max_size=30))
def test_results_and_refusals_keep_their_order(numbers):
    def square(number):
        if number < 0:
            raise InvalidInputError(number)
        return number**2

    results = [getattr(result, "args", result) for result in map_in_parallel(square, numbers)]
    assert results == [(number,) if number < 0 else number**2 for number in numbers]


def test_a_few_items_stay_on_the_callers_thread():
    assert set(map_in_parallel(lambda _: threading.get_ident(), range(3))) == {
        threading.get_ident()
    }


def test_two_work_at_once_and_each_on_a_thing_of_its_own():
    together, spares = threading.Barrier(2), ObjectPool(itertools.count().__next__)

    def work(_):
        with spares.acquire() as thing:
            together.wait(PATIENCE)
            return thing

    assert sorted(map_in_parallel(work, range(6))) == [0, 0, 0, 1, 1, 1]


def test_work_runs_only_a_little_ahead_and_closing_stops_what_has_begun():
    begun, ran_out = [], []

    def work(item):
        begun.append(item)
        for _ in range(PATIENCE * 100 if item else 0):
            stop_if_abandoned()
            threading.Event().wait(0.01)
        ran_out.append(item)

    results = map_in_parallel(work, range(1000))
    next(results)
    results.close()
    assert ran_out == [0]
    assert len(begun) <= 8
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("videos")]


def test_a_fault_of_the_installation_stops_everything():
    def work(_):
        raise SetupError("No networks.")

    with pytest.raises(SetupError):
        list(map_in_parallel(work, range(10)))
