"""Checks the database, the broker and the video storage."""

import io
import secrets
from contextlib import closing

from sonqol.doctor.result import CheckResult, Health
from sonqol.domain.errors import SetupError
from sonqol.service.errors import OutageError
from sonqol.service.store.database import Database
from sonqol.service.store.videos import create_video_store
from sonqol.settings import Settings


def check_database(settings: Settings) -> CheckResult:
    with closing(Database(settings)) as db, db.reading() as session:
        dialect = db.engine.dialect.name
        if dialect == "sqlite":
            verdict = session.connection().exec_driver_sql("PRAGMA quick_check").scalar()
            if verdict != "ok":
                raise SetupError(f"The database is damaged: {verdict}")
    return CheckResult(Health.OK, f"{dialect} answers, and has this release's tables.")


def check_broker(settings: Settings) -> CheckResult:
    if settings.broker_url is None:
        return CheckResult(Health.OFF, "`serve` has workers of its own.")
    from sonqol.service.jobs.broker import Broker

    broker = Broker(settings)
    workers = broker.warm_workers()
    with broker.celery.connection_for_write() as connection:
        connection.connect()
    if workers:
        return CheckResult(Health.OK, f"Redis answers. Warm workers: {workers}.")
    return CheckResult(
        Health.FAIL, "Redis answers, but no worker is warm.", "Start `sonqol worker`."
    )


def check_storage(settings: Settings) -> CheckResult:
    if settings.storage_url:
        from sonqol.service.store.bucket import Bucket

        Bucket(settings, "videos").check()
    videos, key = create_video_store(settings), secrets.token_hex(12)
    videos.put(key, io.BytesIO(key.encode()))
    with videos.as_file(key) as file:
        read = file.read_text()
    listed = key in dict(videos.listing())
    videos.delete(key)
    if read != key or not listed or key in dict(videos.listing()):
        raise OutageError("A file cannot be read back, listed or deleted.")
    if (free := videos.free_bytes() >> 20) < settings.min_free_mb:
        raise SetupError(f"Only {free} MB of disk is free, so videos are refused.")
    if settings.database_url and settings.broker_url and not settings.storage_url:
        remedy = "Set SONQOL_STORAGE_URL, unless every process has this same SONQOL_HOME."
        return CheckResult(Health.WARN, "Videos wait on this machine's disk.", remedy)
    return CheckResult(Health.OK, f"Files can be written, read and deleted. {free:,} MB is free.")
