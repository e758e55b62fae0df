import pytest

from tests.support.service import serve, service

__all__ = ["serve", "service"]


@pytest.fixture
def alice(service):
    return service.accounts.get_by_handle("alice")


@pytest.fixture
def bob(service):
    return service.accounts.get_by_handle("bob")
