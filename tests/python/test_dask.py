"""On a real cluster of local processes."""

import os
import signal

import chemin
import dask.dataframe
import numpy as np
import pandas
import pytest
from distributed import Client, LocalCluster, wait


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None,
                      worker_dashboard_address=None, local_directory=tmp_path_factory.mktemp("dask")) as cluster:
        with Client(cluster) as connected:
            yield connected


def computed_despite_a_death(client, collection):
    """Computes half of the parts, kills a worker that holds some of them, and then asks for the whole."""
    client.wait_for_workers(2)
    parts = np.ravel(collection.to_delayed(optimize_graph=False)).tolist()
    half = client.compute(parts[:len(parts) // 2], optimize_graph=False)
    wait(half)
    whole = client.compute(collection, optimize_graph=False)
    victim = next(iter(client.who_has(half).values()))[0]
    os.kill(client.run(os.getpid, workers=[victim])[victim], signal.SIGKILL)
    result = whole.result()
    client.gather(half)
    assert victim not in client.nthreads()
    return result


def test_a_table_is_whole_though_a_worker_is_killed(client, roads, scatter):
    sources, destinations = scatter(700), scatter(300)
    sources[-1] = (100, -40)
    table = chemin.dask.table(roads, sources, destinations, value="price", chunks=(233, 40), metric="cheapest")
    expected = roads.table(sources, destinations, metric="cheapest", errors="ignore").prices
    assert table.shape == (700, 300)
    np.testing.assert_array_equal(computed_despite_a_death(client, table), expected)


def test_a_batch_is_whole_though_a_worker_is_killed(client, roads, scatter):
    origins, destinations = scatter(20_000), scatter(20_000)
    batch = chemin.dask.batch(roads, origins, destinations, chunks=700, exclude=["toll"])
    frame = computed_despite_a_death(client, batch)
    expected = roads.batch(origins, destinations, exclude="toll")
    np.testing.assert_array_equal(frame.duration, expected.durations)
    assert frame.status.tolist() == expected.statuses.tolist()


def test_a_batch_keeps_the_index_of_a_dataframe(roads, scatter):
    pairs = pandas.DataFrame(scatter(10).reshape(5, 4), list("abcde"), ["from_lon", "from_lat", "to_lon", "to_lat"])
    frame = chemin.dask.batch(roads, dask.dataframe.from_pandas(pairs, npartitions=2)).compute()
    assert frame.distance["d"] == roads.route(pairs.loc["d"].to_numpy().reshape(2, 2)).distance


def test_a_bad_option_fails_before_any_task(roads, scatter):
    for service in (chemin.dask.table, chemin.dask.batch):
        with pytest.raises(chemin.RequestError, match="fuel_price"):
            service(roads, scatter(3), scatter(3), fuel_price=-1)
