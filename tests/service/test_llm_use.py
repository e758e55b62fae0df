"""Against a scripted stand-in for the LLM."""

from sonqol.domain.sentence import Writer
from sonqol.service.drafts.fixes import Fix
from sonqol.service.service import Service
from sonqol.settings import Settings
from tests.support.llm_server import ScriptedServer, answer
from tests.support.service import render_video, run_job


def service_with(llm, **settings):
    server = llm.model_server()
    return Service(Settings(llm_model=server.model, llm_base_url=server.base_url, **settings))


def test_past_the_cap_nothing_is_sent_and_the_rules_write():
    with ScriptedServer([answer(sentence="저는 물을 마셔요.")] * 3) as llm:
        service = service_with(llm, llm_calls_per_user=1)
        user = service.accounts.get_by_handle("alice")
        job = service.drafts.write(user.id, ["저", "물", "마시다"], "ko")
        assert job.draft.sentence.writer is Writer.LLM
        fixed = service.drafts.fix(user.id, job.id, Fix(negated=True))
        signed = run_job(service, user, render_video())
        assert fixed.draft.sentence.writer is signed.draft.sentence.writer is Writer.RULES
        assert len(llm.requests) == 1


def test_a_translation_comes_with_its_original_and_the_way_back():
    there, back = "My mother bought a ticket.", "Анам билет алды."
    with ScriptedServer([answer(sentence=there), answer(sentence=back)]) as llm:
        service = service_with(llm, llm_calls_per_user=2)
        user = service.accounts.get_by_handle("alice")
        order = service.submitter.build_translation_request(user, "kazakh", "en")
        job = run_job(service, user, render_video(pack="kazakh"), order=order)
        assert (job.draft.sentence.text, job.draft.back_translation) == (there, back)
        assert job.draft.original.language == "kk"
        # With no calls left, the old translation must not stand for the fixed sentence.
        fixed = service.drafts.fix(user.id, job.id, Fix(negated=True)).draft
        assert (fixed.sentence.language, fixed.back_translation) == ("kk", None)
