"""Finds the video or the voice in a message, whichever way it was sent."""

from aiogram.types import Animation, Audio, Document, Message, Video, VideoNote, VideoQuality, Voice

from sonqol.service.values import Value

_MAY_BE_VIDEO = ("video/", "image/gif", "application/octet-stream", "application/x-matroska")


class Clip(Value):
    """A video stored by Telegram, and the message that contained it."""

    file_id: str
    size: int
    """0 if Telegram does not say."""
    chat: int
    number: int
    album: str | None


def find_video(message: Message, largest: int) -> Clip | None:
    if (file := _select_video_file(message, largest)) is None:
        return None
    return Clip(
        file_id=file.file_id,
        size=file.file_size or 0,
        chat=message.chat.id,
        number=message.message_id,
        album=message.media_group_id,
    )


def find_voice(message: Message) -> Voice | Audio | Document | None:
    document = message.document
    recorded = document if document and (document.mime_type or "").startswith("audio/") else None
    return message.voice or message.audio or recorded


def _select_video_file(
    message: Message, largest: int
) -> Animation | Document | Video | VideoNote | VideoQuality | None:
    """If a video exceeds `largest` bytes, the best smaller encoding that Telegram offers."""
    if (video := message.video) is not None:
        smaller = [copy for copy in video.qualities or () if 0 < (copy.file_size or 0) <= largest]
        if (video.file_size or 0) > largest and smaller:
            return max(smaller, key=lambda copy: (copy.codec == "h264", copy.height))
        return video
    document = message.document
    if document and not (document.mime_type or "video/").startswith(_MAY_BE_VIDEO):
        document = None
    # An animation also has `document` set.
    return message.video_note or message.animation or document
