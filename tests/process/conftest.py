from tests.process.cluster import cluster, start

__all__ = ["cluster", "start"]
