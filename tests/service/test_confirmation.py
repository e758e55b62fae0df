"""Which typed text is sent without its author's confirmation."""

import pytest

from sonqol.service.enums import Progress


@pytest.mark.parametrize(
    ("author", "signer_count", "names_contact", "flags", "expected"),
    [
        ("contact", 1, False, {}, Progress.CONFIRMED),
        ("contact", 2, True, {"is_reply": True}, Progress.CONFIRMED),
        ("contact", 2, False, {}, Progress.PROPOSED),
        ("contact", 1, False, {"is_reply": True}, Progress.PROPOSED),
        ("contact", 1, True, {"is_forwarded": True}, Progress.PROPOSED),
        ("signer0", 1, True, {"is_reply": True}, Progress.PROPOSED),
    ],
)
def test_only_a_contacts_own_text_with_one_recipient_skips_confirmation(
    service, author, signer_count, names_contact, flags, expected
):
    invitee = service.accounts.get_by_handle("contact")
    for index in range(signer_count):
        signer = service.accounts.get_by_handle(f"signer{index}")
        contact = service.contacts.accept(invitee.id, service.contacts.invite(signer.id))
    account = service.accounts.get_by_handle(author)
    contact_id = contact.id if names_contact else None
    message = service.sending.submit_text(account, "hello", contact_id, **flags)
    assert message.progress is expected
    received = service.messages.search(invitee.id if account == signer else signer.id).items
    assert len(received) == (expected is Progress.CONFIRMED)
