"""Reports a finished job to its signer, replacing the receipt."""

from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers import signing, teaching
from sonqol.bot.payloads import draft_subject
from sonqol.bot.states import Retake, VideoToTeach
from sonqol.bot.views.draft import show_draft
from sonqol.domain.errors import VideoProblem
from sonqol.localization import failure_advice
from sonqol.service.jobs.job import Failure, Job


def report_job(context: HandlerContext, job: Job) -> None:
    if job.failure is not None:
        _report_failure(context, job, job.failure)
    elif job.taught is not None:
        teaching.report_taught(context, job, job.taught)
    else:
        show_draft(context, job, answers=job.reply_to.get("number"))


def _report_failure(context: HandlerContext, job: Job, failure: Failure) -> None:
    _, reply_to = context._, job.reply_to
    if failure.code is VideoProblem.TOO_MANY_BYTES:
        advice = signing.format_size_error(context)
    else:
        advice = f"⚠️ {failure_advice(_.language)[failure.code]}"
    clip = None if failure.clip is None else _("Clip {number}:", number=failure.clip + 1)
    context.reply.send(clip, advice, subject=draft_subject(job.id), answers=reply_to.get("number"))
    # The next video is most likely another try at the same thing.
    if "teaching" in reply_to and teaching.is_idle(context):
        teaching.ask_for_video(context, VideoToTeach.model_validate(reply_to["teaching"]))
    elif "corrects" in reply_to and teaching.is_idle(context):
        context.dialogue.set_state(
            Retake(message_id=reply_to["corrects"], contact_id=reply_to["contact"])
        )
