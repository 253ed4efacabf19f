"""A cache that outlives its Redis."""

import logging
import time
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
PATIENCE_SECONDS = 0.25
REST_SECONDS = 5


class RedisOrLocalCache(BaseCache):
    """While Redis does not answer, each process uses its own memory, and asks again every few seconds."""

    # On the class, since each thread has its own instance.
    resting_until = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        options = {
            "socket_connect_timeout": PATIENCE_SECONDS,
            "socket_timeout": PATIENCE_SECONDS,
            "retry": Retry(NoBackoff(), 0),
        }
        self.shared = RedisCache(location, {**params, "OPTIONS": options})
        self.local = LocMemCache("without-redis", {**params, "OPTIONS": {"MAX_ENTRIES": 5000}})

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> None:
        self._ask("set", *args, **kwargs)

    def touch(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask("touch", *args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask("incr", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask("delete", *args, **kwargs)

    def reaches_redis(self) -> bool:
        self.get("anything")
        return time.monotonic() >= self.resting_until

    def _ask(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.resting_until:
            try:
                return getattr(self.shared, method)(*args, **kwargs)
            except RedisError as error:
                logger.warning("Redis does not answer: %s", error)
                RedisOrLocalCache.resting_until = time.monotonic() + REST_SECONDS
        return getattr(self.local, method)(*args, **kwargs)
