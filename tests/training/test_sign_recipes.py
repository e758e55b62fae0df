"""Each sign recipe, trained on real clips and then served without torch."""

import signal
import subprocess
import zipfile
from functools import cache
from pathlib import Path

import pytest

from sonqol.packs.format import read_pack
from sonqol.service.engines import create_recognizer
from sonqol.service.jobs.worker import Worker
from sonqol.service.service import Service
from sonqol.settings import Settings
from tests.support.recordings import clips_in
from tests.support.service import submit
from tests.support.training import TRAINING, Installation, write_manifest

pytestmark = pytest.mark.slow

RECIPES = ["lstm-augmented", "lstm-1024", "bilstm-flow", "crnn"]
WORDS = ["black", "hearing", "mother", "no", "orange", "wrong"]


@pytest.fixture(scope="module")
def clips(data):
    """About 50 clips to learn from, and the rest, whose signers are not among those."""
    six = [clip for clip in clips_in(data / "video" / "american-words") if clip["gloss"] in WORDS]
    signers = sorted({clip["signer"] for clip in six})
    learned = []
    while len(learned) < 48:
        signer = signers.pop()
        learned += [clip for clip in six if clip["signer"] == signer]
    return learned, [clip for clip in six if clip not in learned]


@pytest.fixture(scope="module")
def manifest(clips, tmp_path_factory):
    return write_manifest(tmp_path_factory.mktemp("clips") / "six.tsv", clips[0])


@pytest.fixture(scope="module")
def trained(manifest, tmp_path_factory):
    """An installation in which the recipe has made a pack of its own name."""
    installation = Installation(tmp_path_factory.mktemp("trained"))

    @cache
    def train(recipe):
        installation.train(recipe, manifest, recipe, "--epochs", 40)
        return installation

    return train


@pytest.mark.parametrize("recipe", RECIPES)
def test_it_reads_other_signers_at_twice_chance_or_better(trained, clips, recipe):
    others = clips[1]
    read = trained(recipe).translate(recipe, [clip["file"] for clip in others])
    right = [
        [sign["words"] for sign in signs] == [[clip["gloss"]]]
        for clip, signs in zip(others, read, strict=True)
    ]
    print(f"{recipe} read {sum(right)} of {len(right)}, from {len(clips[0])} clips")
    assert len(right) >= 15
    assert sum(right) / len(right) >= 2 / len(WORDS)


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_report_is_whole_and_onnx_agrees_with_torch(trained, recipe):
    report = trained(recipe).report(recipe)
    assert report["onnx_difference"] < 1e-4
    assert (report["split_by"], len(report["history"])) == ("signer", 40)
    assert report["history"][-1]["loss"] < report["history"][0]["loss"] / 2
    assert report["accuracy"]["count"] == report["default_accuracy"]["count"] >= 5
    assert set(report["mean"]) == {"precision", "recall", "f1", "count"}
    files = {path.name for path in (trained(recipe).home / "training" / recipe).iterdir()}
    assert files == {"checkpoint.pt", "confusion.svg", "curves.png", "report.json"}


def test_an_exported_pack_reads_the_same_in_another_server(trained, clips, home, tmp_path):
    video, exported = Path(clips[1][0]["file"]), tmp_path / "crnn.sonqol"
    ((expected,),) = trained("crnn").translate("crnn", [video])
    trained("crnn").run("pack", "export", "crnn", exported)
    members = set(zipfile.ZipFile(exported).namelist())
    assert members == {"pack.json", "times.npy", "points.npy", "descriptors.npy", "network.onnx"}

    Installation(home).run("pack", "import", exported)
    service = Service(Settings(home=home, workers=0, min_free_mb=0))
    user = service.accounts.get_by_handle("alice")
    job = submit(
        service,
        user,
        video.read_bytes(),
        order=service.submitter.build_translation_request(user, "crnn"),
    )
    Worker(service).run(service.queue.claim())
    (word,) = service.history.get(user.id, job.id).draft.words
    service.close()
    assert list(word.sign.words) == expected["words"]
    shares = [word.sign.confidence, *(other.confidence for other in word.sign.alternatives)]
    printed = [expected["confidence"], *(one["confidence"] for one in expected["alternatives"])]
    assert shares == pytest.approx(printed, abs=1e-3)

    recognizer = create_recognizer(service.settings)
    track = recognizer.track(video)
    with_pictures = recognizer.read([recognizer.watch(video, track, "auto")], "crnn").signs
    assert with_pictures == (word.sign,) != recognizer.read([track], "crnn").signs


def test_an_interrupted_run_ends_with_the_same_network(trained, manifest, home):
    installation = Installation(home)
    command = [TRAINING, "train", "bilstm-flow", manifest, "--pack", "again", "--words", "en"]
    with subprocess.Popen(
        [*command, "--epochs", "40"],
        env=installation.environment,
        stderr=subprocess.PIPE,
        text=True,
    ) as first:
        next(line for line in first.stderr if "epoch 3 of" in line)
        first.send_signal(signal.SIGKILL)
    assert (
        "Carrying on" in installation.train("bilstm-flow", manifest, "again", "--epochs", 40).stderr
    )
    unbroken = read_pack(trained("bilstm-flow").home / "packs" / "bilstm-flow.sonqol")
    assert read_pack(home / "packs" / "again.sonqol").trained.onnx == unbroken.trained.onnx


def test_cross_validation_holds_out_every_clip(manifest, clips, home):
    installation = Installation(home)
    installation.train("lstm-1024", manifest, "folded", "--epochs", 1, "--folds", 2)
    report = installation.report("folded")
    assert len(set(report["held_out"])) == report["accuracy"]["count"] >= len(clips[0]) - 2


def test_one_clip_of_each_sign_trains_with_nothing_measured(clips, home, tmp_path):
    firsts = list({clip["gloss"]: clip for clip in clips[0]}.values())
    manifest, installation = write_manifest(tmp_path / "one.tsv", firsts), Installation(home)
    done = installation.train("lstm-augmented", manifest, "few", "--epochs", 5)
    assert "nothing was measured" in done.stdout
    ((sign,),) = installation.translate("few", [firsts[0]["file"]])
    assert (sign["words"], sign["known"]) == ([firsts[0]["gloss"]], True)


def test_what_cannot_be_trained_is_refused_with_its_cause(data, clips, manifest, home, tmp_path):
    def refusal(recipe, source, pack, *options):
        return Installation(home).train(recipe, source, pack, *options, status=1).stderr

    one_sign = write_manifest(tmp_path / "one.tsv", clips[0][:1])
    assert "at least two signs" in refusal("lstm-1024", one_sign, "new")
    assert "already a pack" in refusal("crnn", manifest, "korean")
    assert "--flow is for bilstm-flow" in refusal("crnn", manifest, "new", "--flow", 20)
    assert "only landmarks" in refusal("crnn", data / "landmarks" / "indian-words", "new")
    assert not list(home.glob("packs/*.sonqol"))
