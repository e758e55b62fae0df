import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.kazakh.morphology.analyzer import analyze, analyze_unknown
from sonqol.generation.kazakh.morphology.generator import get_lexeme, inflect
from sonqol.generation.kazakh.morphology.lexicon import load_lexicon
from sonqol.generation.signing.features import Case, Inflection, Person, VerbForm, Voice

NOUNS = [lexeme for lexeme in load_lexicon().lexemes if lexeme.part_of_speech is PartOfSpeech.NOUN]
VERBS = [lexeme for lexeme in load_lexicon().lexemes if lexeme.is_verb]
FINITE = [VerbForm.PAST, VerbForm.AORIST, VerbForm.CONDITIONAL, VerbForm.IMPERATIVE]


def noun(root, **features):
    return inflect(get_lexeme(root, PartOfSpeech.NOUN), Inflection(**features))


def verb(root, form, **features):
    return inflect(get_lexeme(root, PartOfSpeech.VERB), Inflection(form=VerbForm(form), **features))


@pytest.mark.parametrize(
    "forms",
    [
        "бала баланың балаға баланы балада баладан баламен",
        "кітап кітаптың кітапқа кітапты кітапта кітаптан кітаппен",
        "көз көздің көзге көзді көзде көзден көзбен",
        "адам адамның адамға адамды адамда адамнан адаммен",
        "су судың суға суды суда судан сумен",
        "клуб клубтың клубқа клубты клубта клубтан клубпен",
        "парк парктің паркке паркті паркте парктен паркпен",
        "рубль рубльдің рубльге рубльді рубльде рубльден рубльмен",
        "класс кластың класқа класты класта кластан класпен",
        "магазин магазиннің магазинге магазинді магазинде магазиннен магазинмен",
        "40 40-тың 40-қа 40-ты 40-та 40-тан 40-пен",
        "2000 2000-ның 2000-ға 2000-ды 2000-да 2000-нан 2000-мен",
    ],
)
def test_seven_cases(forms):
    forms = forms.split()
    assert [noun(forms[0], case=case) for case in Case] == forms


@pytest.mark.parametrize(
    ("root", "forms"),
    [
        ("ана", "анам анамыз анаң аналарың анаңыз аналарыңыз анасы"),
        ("жүрек", "жүрегім жүрегіміз жүрегің жүректерің жүрегіңіз жүректеріңіз жүрегі"),
        ("ауыз", "аузым аузымыз аузың ауыздарың аузыңыз ауыздарыңыз аузы"),
        ("халық", "халқым халқымыз халқың халықтарың халқыңыз халықтарыңыз халқы"),
    ],
)
def test_possessives_voice_and_drop_vowels(root, forms):
    assert [noun(root, possessor=person) for person in Person] == forms.split()


def test_endings_stack_as_in_the_paper():
    assert noun("бала", possessor=Person.FIRST_SINGULAR, case=Case.GENITIVE) == "баламның"
    assert noun("бала", person=Person.FIRST_SINGULAR) == "баламын"
    with_yours = noun("бала", plural=True, possessor=Person.POLITE_SINGULAR, case=Case.INSTRUMENTAL)
    assert with_yours == "балаларыңызбен"
    my_children = noun(
        "бала", plural=True, possessor=Person.FIRST_SINGULAR, person=Person.SECOND_PLURAL
    )
    assert my_children == "балаларымсыңдар"


def test_a_compounds_own_possessive_gives_way():
    assert noun("ауа райы", case=Case.DATIVE) == "ауа райына"
    assert noun("есту аппараты", possessor=Person.FIRST_SINGULAR) == "есту аппаратым"


def test_irregular_pronouns():
    pronoun = get_lexeme("ол", PartOfSpeech.PRONOUN)
    forms = [inflect(pronoun, Inflection(case=case)) for case in Case]
    assert " ".join(forms) == "ол оның оған оны онда одан онымен"


@pytest.mark.parametrize(
    ("form", "forms"),
    [
        ("past", "келдім келдік келдің келдіңдер келдіңіз келдіңіздер келді"),
        ("aorist", "келемін келеміз келесің келесіңдер келесіз келесіздер келеді"),
        ("imperative", "келейін келейік кел келіңдер келіңіз келіңіздер келсін"),
        ("wish", "келгім келгіміз келгің келгілерің келгіңіз келгілеріңіз келгісі"),
    ],
)
def test_persons_of_a_verb(form, forms):
    assert [verb("келу", form, person=person) for person in Person] == forms.split()


@pytest.mark.parametrize(
    "forms",
    [
        "оқу оқыды оқиды оқып оқымады",
        "қою қойды қояды қойып қоймады",
        "табу тапты табады тауып таппады",
        "кию киді киеді киіп кимеді",
        "жуу жуды жуады жуып жумады",
        "қорқу қорықты қорқады қорқып қорықпады",
        "жазу жазды жазады жазып жазбады",
        # These are outside the lexicon.
        "қобалжу қобалжыды қобалжиды қобалжып қобалжымады",
        "әлдилеу әлдиледі әлдилейді әлдилеп әлдилемеді",
        "торығу торықты торығады торығып торықпады",
        "шүю шүйді шүйеді шүйіп шүймеді",
    ],
)
def test_stems_change_at_the_seam(forms):
    root, *expected = forms.split()
    made = [verb(root, form) for form in ("past", "aorist", "converb")]
    assert [*made, verb(root, "past", negated=True)] == expected


def test_posture_verbs_and_voices():
    postures = [
        verb(root, "posture", person=Person.FIRST_SINGULAR)
        for root in ("отыр", "тұр", "жүр", "жат")
    ]
    assert postures == ["отырмын", "тұрмын", "жүрмін", "жатырмын"]
    assert [verb("жаз", "past", voice=voice) for voice in Voice] == [
        "жазылды",
        "жазысты",
        "жаздырды",
    ]


def has_reading(lexeme, inflection):
    word = inflect(lexeme, inflection).lower()
    return any(reading.lexeme == lexeme for reading in analyze(word))


@given(
    st.sampled_from(NOUNS),
    st.builds(
        Inflection,
        plural=st.booleans(),
        possessor=st.none() | st.sampled_from(Person),
        case=st.sampled_from(Case),
    ),
)
def test_every_noun_form_is_traced_back(lexeme, inflection):
    assert has_reading(lexeme, inflection)


@given(
    st.sampled_from(VERBS),
    st.builds(
        Inflection,
        form=st.sampled_from(FINITE),
        person=st.sampled_from(Person),
        negated=st.booleans(),
    ),
)
def test_every_verb_form_is_traced_back(lexeme, inflection):
    assert has_reading(lexeme, inflection)


def test_endings_are_found_on_an_unknown_stem():
    first = analyze_unknown("шәугімдерімізден")[0]
    assert first.lexeme.stem == "шәугім"
    assert first.inflection == Inflection(
        plural=True, possessor=Person.FIRST_PLURAL, case=Case.ABLATIVE
    )


def test_lexicon_is_large_and_mixes_no_scripts():
    stems = {lexeme.stem.lower() for lexeme in load_lexicon().lexemes}
    assert len(stems) >= 3000
    letters = "".join(stem for stem in stems if not stem.isascii())
    assert set(letters) <= set("аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя -")
