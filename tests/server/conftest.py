import threading
from contextlib import ExitStack, contextmanager

import pytest
from service_process import HOST, Service

from emocause.server.app import create_app
from emocause.server.listening import create_server, listen


@contextmanager
def in_a_thread(analyzer, api_key=None):
    server = create_server(create_app(analyzer, api_key))
    with listen(HOST, 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        port = listener.getsockname()[1]
        thread.start()
        try:
            yield Service(port)
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def service(bundled):
    with in_a_thread(bundled) as running:
        yield running


@pytest.fixture
def start_service():
    """Serve any analyzer on a real loopback socket until the test ends."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(in_a_thread(*arguments))
