import hashlib
import io
import json

import numpy as np
import pandas as pd
import pytest

from floorcert._core.errors import InputError
from floorcert.reproduction.studies.real.fetch import obtain

BODY = bytes(range(256)) * 10_000
SHA256 = hashlib.sha256(BODY).hexdigest()


@pytest.fixture
def file(server, tmp_path):
    server.files["/file"] = BODY
    return {"path": str(tmp_path / "file"), "url": f"{server.url}/file", "sha256": SHA256}


def test_a_file_is_fetched_once(server, file, tmp_path):
    assert obtain(file) == obtain(file) == {"path": file["path"], "sha256": SHA256}
    assert (tmp_path / "file").read_bytes() == BODY
    assert server.requests == ["/file"]


@pytest.mark.parametrize("checksum", [SHA256, None])
def test_a_cut_connection_leaves_nothing(server, file, tmp_path, checksum):
    server.cut = True
    with pytest.raises(InputError, match="/file: the connection was cut"):
        obtain(file | {"sha256": checksum})
    assert not list(tmp_path.iterdir())


def test_a_wrong_checksum_leaves_nothing(file, tmp_path):
    with pytest.raises(InputError, match=f"has the SHA-256 {SHA256}, not the published 0000"):
        obtain(file | {"sha256": "0" * 64})
    assert not list(tmp_path.iterdir())


def test_an_md5_is_checked_too(file, tmp_path):
    file["sha256"] = None
    with pytest.raises(InputError, match="has the MD5"):
        obtain(file | {"md5": "0" * 32})
    assert obtain(file | {"md5": hashlib.md5(BODY).hexdigest()})["sha256"] == SHA256


def test_a_proxys_page_is_not_kept_even_with_no_checksum(server, file, tmp_path):
    server.files["/file"] = b"\n<!DOCTYPE html><title>Sign in</title>"
    with pytest.raises(InputError, match="a web page"):
        obtain(file | {"sha256": None})
    assert not list(tmp_path.iterdir())


def test_a_404_leaves_nothing(server, file, tmp_path):
    with pytest.raises(InputError, match=r"could not download .*/gone: 404"):
        obtain(file | {"url": f"{server.url}/gone"})
    assert not list(tmp_path.iterdir())


def test_a_wrong_local_file_is_reported_and_kept(server, file, tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(InputError, match="is not the published file"):
        obtain(file)
    assert (tmp_path / "file").read_text() == "mine"
    assert not server.requests


def test_a_missing_file_without_a_url_is_reported(file):
    with pytest.raises(InputError, match="does not exist"):
        obtain(file | {"url": None})


def publish(server, folder):
    """Serve a toy leg, whose best 60 of 100 items are right, and return its checksums."""
    arrays = io.BytesIO()
    np.savez(arrays, s=-np.arange(100.0), L=(np.arange(100) >= 60).astype(int))
    lock = {"lattice_thresholds": [-79.0], "cell_edges": [], "B": 10, "alpha": 0.1, "beta": 0.6, "delta": 0.05}
    bodies = {"_eval_target_frozen.npz": arrays.getvalue(), "locks.json": json.dumps(lock).encode()}
    server.files |= {f"/real_cache_{folder}/{name}": body for name, body in bodies.items()}
    return dict(zip(["arrays", "locks"], [hashlib.sha256(body).hexdigest() for body in bodies.values()], strict=True))


def test_only_the_fetch_target_downloads(server, make_workflow):
    legs = {"leg1": publish(server, "leg1_llama3"), "leg2": publish(server, "leg2_deepseek")}
    workflow = make_workflow({"real": {"release": server.url, "legs": legs}})

    refused = workflow("real", check=False)
    assert refused.returncode != 0
    assert "Run `snakemake fetch` first" in refused.stdout
    assert "Traceback" not in refused.stdout
    assert not server.requests

    workflow("fetch", "--cores", "1")
    workflow("fetch", "results/real/frontier.csv", "--forceall", "--cores", "1")
    assert sorted(server.requests) == sorted(server.files)
    table = pd.read_csv(workflow.results / "real" / "frontier.csv")
    assert list(table) == ["leg", "alpha", "frontier", "low", "high"]
    assert table["frontier"].tolist() == [0.63, 0.66, 0.7, 0.75] * 2
