import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True, scope="package")
def _one_blas_thread():
    """As in the server. More threads only slow these small products down."""
    with threadpool_limits(1):
        yield
