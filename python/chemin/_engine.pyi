"""The engine's own functions. Options are the JSON of an HTTP body, and replies that of HTTP's."""

from pathlib import Path
from typing import Any, Callable

from numpy.typing import NDArray

_Array = NDArray[Any]
_Report = Callable[[str, float], object] | None

VERSION: str
CODES: list[str]
OPTIONS: dict[str, dict[str, str]]  # For each service, the help of each option.


def build(inputs: list[Path], output: Path, options: str, report: _Report, /) -> list[str]:
    """Returns the profiles' warnings."""


def check_picture(svg: Path, inputs: list[Path], /) -> None:
    """Raises if the file may not be written."""


def write_text(path: Path, text: str, /) -> None:
    """Replaces the file at one instant."""


def upgrade(path: Path, output: Path, report: _Report, /) -> None:
    """Rewrites a map file in today's format."""


def addresses(header: list[str], rows: list[list[str]], /) -> list[str] | None:
    """The address of each row, if the header has columns for one."""


def fleet(engine: Engine | None, problem: bytes, options: str, report: _Report, /) -> bytes:
    """The reply of /fleet/v1."""


_Tasks = Path | list[list[int]]
_Assigned = tuple[bytearray, float, float, list[int], list[tuple[int, int, float]], str]


def agents(grid: Path, tasks: _Tasks, count: int | None, options: str, draws: bool, report: _Report,
           /) -> tuple[list[bytearray], int, int, bool, str]:
    """The paths, their cost, its lower bound, whether it is the least, and the picture."""


def crowd(grid: Path, tasks: _Tasks, count: int | None, options: str, draws: bool, report: _Report,
          /) -> tuple[list[bytearray], list[int], str]:
    """The tracks, who is stuck, and the picture."""


def assign_zones(network: Path, trips: Path, options: str, draws: bool, report: _Report, /) -> _Assigned:
    """The links, the gap, the total cost, the pairs without a route, the speeds, and the picture."""


def assign_roads(engine: Engine, profile: str, places: _Array, trips: list[float], of_vehicle: str, options: str,
                 draws: bool, report: _Report, /) -> _Assigned:
    """The same. `places` has the origins and destinations in turn."""


class Engine:
    def __init__(self, path: Path, verifies: bool, weight_cache_bytes: int | None, /) -> None:
        """Opens a map of roads."""

    def answer(self, service: str, profile: str, places: _Array, options: str, report: _Report, /) -> dict[str, Any]:
        """The reply of a service."""

    def fill_table(self, profile: str, sources: _Array, destinations: _Array | None, options: str,
                   allocate: Callable[[list[str], bool, bool, bool], tuple[_Array | None, ...]], report: _Report,
                   /) -> list[tuple[int, str, str]]:
        """Returns the index, code and message of each place without a road.

        `allocate` is told the names of further details, and whether durations, distances and prices are wanted. It
        returns those three arrays or None, the indexes of the nearest destinations or None, a column for the offsets
        of all places, and an array for each detail.
        """

    def sum_opportunities(self, profile: str, sources: _Array, destinations: _Array | None, options: str,
                          offsets: _Array, report: _Report, /) -> tuple[list[list[float]], list[tuple[int, str, str]]]:
        """The sums of each source, and the faults as `fill_table` gives them."""

    def fill_batch(self, profile: str, origins: _Array, destinations: _Array, departures: list[str], options: str,
                   values: _Array, statuses: _Array, report: _Report, /) -> None:
        """For each pair, writes either a column of `values` or, into `statuses`, an index into `CODES`."""

    def search(self, options: str, point: tuple[float, float] | None, /) -> dict[str, Any]:
        """The reply of /search/v1 or, with a point, of /reverse/v1."""

    def find_places(self, texts: list[str], points: _Array, /) -> list[tuple[int, str, str]]:
        """Writes each text's best match into `points`. Returns the index, code and message of each that has none."""

    def geocode(self, file: Path | None, text: str, options: str, report: _Report, /) -> list[list[str]]:
        """The header and the rows that `chemin geocode` makes of a file, or else of a text in CSV."""

    def learn(self, profile: str, logs: list[Path], output: Path, plot: Path | None, report: _Report, /) -> bytes:
        """Writes the speeds, and returns what has been learnt as JSON."""

    def info(self) -> bytes:
        """The reply of /info."""

    def tile(self, profile: str, zoom: int, x: int, y: int, /) -> bytes:
        """A Mapbox Vector Tile."""

    def set_speeds(self, profile: str, file: Path | None, rows: _Array | None, dates: list[list[str]], is_patch: bool,
                   /) -> int:
        """Returns how many speeds apply."""

    def set_prices(self, profile: str, options: str, /) -> None:
        """Replaces the standing prices."""

    def set_realtime(self, feed: str, file: Path | None, message: bytes | None, max_age: float, /) -> list[int]:
        """Returns the trips, the alerts and the unknown trips. Without a file or a message, it takes all back."""

    def reload(self, path: Path, verifies: bool, /) -> None:
        """Swaps in another map file."""
