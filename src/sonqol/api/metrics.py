"""Prometheus metrics. No label holds anything about a user."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from sonqol.service.jobs.pool import Pool
from sonqol.service.service import Service


class Metrics(Collector):
    def __init__(self, service: Service, pool: Pool) -> None:
        self._service = service
        self._pool = pool
        self.registry = registry = CollectorRegistry()
        self._requests = Counter(
            "sonqol_requests", "Requests answered", ["route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "sonqol_request_seconds", "Time to answer", ["route"], registry=registry
        )
        ProcessCollector(registry=registry)
        registry.register(self)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def collect(self) -> Iterator[Metric]:
        status = self._service.monitor.get_status()
        jobs = GaugeMetricFamily("sonqol_jobs", "Stored jobs", labels=["status"])
        for state, count in status.jobs.items():
            jobs.add_metric([state], count)
        yield jobs
        for name, meaning, value in (
            ("oldest_waiting_seconds", "Age of the oldest unfinished job", status.oldest_wait),
            ("llm_calls_last_day", "LLM calls that count toward the cap", status.llm_calls),
            ("free_bytes", "Room for videos", status.free_bytes),
            ("workers_ready", "Warm workers in this server", len(self._pool.pids)),
        ):
            yield GaugeMetricFamily(f"sonqol_{name}", meaning, value)
        yield CounterMetricFamily("sonqol_worker_restarts", "Workers replaced", self._pool.restarts)
