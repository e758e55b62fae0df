from tests.support.docs import reader

__all__ = ["reader"]
