from tests.capture.conftest import mayors, shop

__all__ = ["mayors", "shop"]
