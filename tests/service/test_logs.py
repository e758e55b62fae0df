import logging

from sonqol.service.operations.logs import RedactingFormatter
from sonqol.settings import Settings

TOKEN = "123456:ABC-token"


def test_secrets_and_the_text_of_errors_stay_out_of_the_log(service, alice, caplog):
    caplog.handler.setFormatter(RedactingFormatter(Settings(telegram_token=TOKEN).secrets()))
    key, sentence = service.credentials.create_key(alice.id).key, "I have a " + "diagnosis"
    try:
        try:
            raise KeyError(sentence)
        except KeyError as error:
            raise ExceptionGroup(sentence, [ValueError(sentence), error]) from error
    except ExceptionGroup:
        logging.getLogger("any.library").exception("%s /bot%s bot123456%%3AABC-token", key, TOKEN)
    for private in (key, "ABC-token", sentence):
        assert private not in caplog.text
    for useful in ("KeyError", "ValueError", "test_logs.py"):
        assert useful in caplog.text
