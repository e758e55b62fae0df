from dataclasses import replace

import onnx
import pytest

from sonqol.datasets.clip import Clip, Sample
from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import Gloss
from sonqol.evaluation.runner import Evaluation
from sonqol.packs.format import read_pack, write_pack
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.tracks import list_recorded_entries


@pytest.fixture
def recognizer():
    return create_recognizer(Settings())


@pytest.fixture
def outside():
    return list_recorded_entries()[6:42]


@pytest.mark.parametrize("recipe", ["lstm-augmented", "lstm-1024"])
def test_signs_between_lowered_hands_are_read_in_order(recognizer, trained_pack, signed, recipe):
    entries = recognizer.packs.add(trained_pack(recipe)).entries
    message = [entries[3], entries[0], entries[0], entries[5]]
    signs = recognizer.read([signed(*message)], "mine").signs
    alone = [sign for entry in message for sign in recognizer.read([signed(entry)], "mine").signs]
    assert [sign.gloss for sign in signs] == [sign.gloss for sign in alone]
    assert {sign.gloss for sign in signs} == {entry.gloss for entry in message}
    for sign in signs:
        shares = [sign.confidence, *(other.confidence for other in sign.alternatives)]
        assert len(shares) == 5
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) <= 1 + 1e-6


def test_a_network_that_is_sure_and_wrong_writes_no_word(recognizer, trained_pack, signed):
    entries = recognizer.packs.add(trained_pack(always=2)).entries
    (sign,) = recognizer.read([signed(entries[0])], "mine").signs
    assert (sign.words, sign.known) == (entries[2].gloss.words, False)
    assert sign.alternatives[0].words == entries[0].gloss.words


def test_signs_outside_the_pack_stay_unknown(recognizer, trained_pack, signed, outside):
    recognizer.packs.add(trained_pack())
    signs = recognizer.read([signed(*outside)], "mine").signs
    assert sum(not sign.known for sign in signs) >= 0.7 * len(signs)


def test_teaching_keeps_the_network_and_adds_the_sign(recognizer, trained_pack, signed, outside):
    pack = recognizer.packs.add(trained_pack())
    recognizer.packs.teach("mine", Gloss(("새말",)), outside[0].examples, "ko")
    assert recognizer.packs.load("mine").trained.onnx == pack.trained.onnx
    signs = recognizer.read([signed(outside[0], pack.entries[1])], "mine").signs
    assert [str(sign.gloss) for sign in signs] == ["새말", str(pack.entries[1].gloss)]


def test_a_sign_that_the_network_learned_cannot_be_taken_out(recognizer, trained_pack, outside):
    pack = recognizer.packs.add(trained_pack(always=2))
    recognizer.packs.teach("mine", Gloss(("새말",)), outside[0].examples, "ko")
    with pytest.raises(InvalidInputError, match="was trained on"):
        recognizer.forget_sign("mine", str(pack.entries[-1].gloss))
    recognizer.forget_sign("mine", "새말")
    assert len(recognizer.packs.load("mine").entries) == len(pack.entries)


def test_a_personal_variant_of_a_trained_sign_is_read(recognizer, trained_pack, signed, outside):
    gloss = recognizer.packs.add(trained_pack(always=2)).entries[4].gloss
    lesson = gloss, recognizer.describe(outside[0].examples[0])
    (sign,) = recognizer.read([signed(outside[0])], "mine", lessons=lambda _: [lesson]).signs
    assert sign.gloss == gloss


def test_without_pictures_the_examples_read_alone(recognizer, trained_pack, signed):
    entries = recognizer.packs.add(trained_pack("crnn", always=2)).entries
    (sign,) = recognizer.read([signed(entries[0])], "mine").signs
    assert sign.gloss == entries[0].gloss


def test_the_file_holds_the_network(trained_pack, tmp_path):
    pack = trained_pack("bilstm-flow", always=1, flow=20)
    write_pack(pack, tmp_path / "mine.sonqol")
    read = read_pack(tmp_path / "mine.sonqol").trained
    assert (read.training, read.onnx) == (pack.trained.training, pack.trained.onnx)


def external_weights(model):
    weights = model.graph.initializer[0]
    weights.data_location = onnx.TensorProto.EXTERNAL
    weights.external_data.add(key="location", value="weights.bin")


def external_constant(model):
    external_weights(model)
    weights = model.graph.initializer.pop(0)
    model.graph.node.append(onnx.helper.make_node("Constant", [], ["weights"], value=weights))


def inner_graph(model):
    model.graph.node[0].attribute.append(onnx.helper.make_attribute("body", onnx.GraphProto()))


def custom_operator(model):
    model.graph.node[0].domain = "org.example"


def other_input(model):
    model.graph.input[0].type.tensor_type.shape.dim[2].dim_value = 5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (external_weights, "refers to other files"),
        (external_constant, "refers to other files"),
        (inner_graph, "parts that no recipe makes"),
        (custom_operator, "parts that no recipe makes"),
        (other_input, "does not fit"),
    ],
)
def test_a_network_that_training_did_not_make_is_refused(trained_pack, tmp_path, change, cause):
    pack = trained_pack()
    model = onnx.ModelProto.FromString(pack.trained.onnx)
    change(model)
    trained = replace(pack.trained, onnx=model.SerializeToString())
    write_pack(with_network(pack, trained), tmp_path / "mine.sonqol")
    with pytest.raises(InvalidInputError, match=cause):
        read_pack(tmp_path / "mine.sonqol")


def test_a_cut_off_network_or_one_for_other_signs_is_refused(trained_pack, tmp_path):
    pack, path = trained_pack(), tmp_path / "mine.sonqol"
    for damaged, cause in [
        (with_network(pack, replace(pack.trained, onnx=pack.trained.onnx[:500])), "not ONNX"),
        (pack.with_only(pack.entries[:3]), "other signs"),
    ]:
        write_pack(damaged, path)
        with pytest.raises(InvalidInputError, match=cause):
            read_pack(path)


def test_evaluating_a_trained_pack_measures_its_network(recognizer, trained_pack):
    entries = recognizer.packs.add(trained_pack(always=2)).entries
    evaluation = Evaluation(recognizer)
    examples = [(entry.gloss, entry.examples[0]) for entry in entries]
    evaluation.add([Sample(Clip("", one.track, gloss), one) for gloss, one in examples])
    assert evaluation.with_pack("mine").rates["top-1"].value == pytest.approx(1 / len(entries))


def with_network(pack, trained):
    return replace(pack, inventory=replace(pack.inventory, trained=trained))
