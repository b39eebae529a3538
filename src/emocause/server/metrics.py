"""What /metrics reports. No label takes its value from a request, so none holds users' text."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "emocause_requests", "Requests answered.", ["path", "status"], registry=registry
        )
        self.seconds = Histogram(
            "emocause_request_seconds", "Time to answer a request.", ["path"], registry=registry
        )
        self.documents = Counter(
            "emocause_documents", "Documents, by ok or error code.", ["outcome"], registry=registry
        )
        self.batch_texts = Histogram(
            "emocause_batch_texts",
            "Texts analysed together.",
            buckets=[2**power for power in range(9)],
            registry=registry,
        )
        self.queued_texts = Gauge(
            "emocause_queued_texts", "Texts of the requests in the queue.", registry=registry
        )
