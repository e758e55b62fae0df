import pytest

from sonqol.domain.errors import SetupError
from sonqol.settings import Settings, unknown_settings


@pytest.mark.parametrize("listed", ["12,34", "12, 34,", "12 34", "[12, 34]"])
def test_allowed_users_are_read_as_people_list_them(monkeypatch, listed):
    monkeypatch.setenv("SONQOL_TELEGRAM_ALLOWED_USERS", listed)
    assert Settings().telegram_allowed_users == {12, 34}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HOST", "localhost:80"),
        ("VOICES", "C:\new"),
        ("WORKERS", "many"),
        ("PUBLIC_URL", "host.example"),
        ("TELEGRAM_ALLOWED_USERS", "@name"),
    ],
)
def test_a_wrong_value_names_its_variable(monkeypatch, name, value):
    monkeypatch.setenv(f"SONQOL_{name}", value)
    with pytest.raises(SetupError, match=f"SONQOL_{name} is wrong"):
        Settings()


@pytest.mark.parametrize(
    ("host", "address"), [("0.0.0.0", "http://127.0.0.1:8000"), ("::", "http://[::1]:8000")]
)
def test_links_name_an_address_that_a_browser_can_open(host, address):
    assert Settings(host=host).address == address


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def test_a_file_from_notepad_is_read_or_its_fault_is_named(dotenv):
    text = 'SONQOL_PORT = 8001 \r\n# 비밀\r\nSONQOL_LLM_MODEL="m"\r\n'
    dotenv.write_bytes(text.encode("utf-8-sig"))
    assert (Settings().port, Settings().llm_model, unknown_settings()) == (8001, "m", [])
    for encoding in ("utf-16", "cp949"):
        dotenv.write_bytes(text.encode(encoding))
        with pytest.raises(SetupError, match="Save it as UTF-8"):
            Settings()


def test_a_line_that_cannot_be_read_is_not_passed_over(dotenv):
    dotenv.write_text("OTHER PROGRAM: 1\n\nset SONQOL_TELEGRAM_ALLOWED_USERS=12\n")
    with pytest.raises(SetupError, match=r"Line 3 of .*\.env is not NAME=value"):
        Settings()


def test_a_misspelt_name_is_pointed_out_without_its_value(dotenv, monkeypatch):
    dotenv.write_text("TELEGRAM_TOKEN=hunter2\nDOMAIN=a\nsonqol_port=1\n")
    monkeypatch.setenv("SONQOL_TELEGRAM_ALLOWED_USER", "12")
    assert unknown_settings() == [
        "SONQOL_TELEGRAM_ALLOWED_USER is not a setting."
        " Did you mean SONQOL_TELEGRAM_ALLOWED_USERS?",
        "TELEGRAM_TOKEN is not a setting. Did you mean SONQOL_TELEGRAM_TOKEN?",
    ]
