"""Algorithm 1: cut the graph of "merge" verdicts into K clusters."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.cluster.vq import ClusterError, kmeans2, vq
from scipy.linalg import eigh, qr
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from ldadual.columns.arrays import Bool, Float32, Float64, Index, Int32, group_by, renumber

CUTS = ("ratio", "normalised", "min-max")

_MOST_PASSES = 20


def partition(chance: Float32, k: int, threshold: float, cut: str) -> Int32:
    """Cut mentions into K clusters. An edge is a chance of "merge" of at least `threshold`.

    The eigenvectors say nothing about which connected components belong together. So more than K
    components are joined by their mean chance, and fewer than K are each cut on their own.
    """
    size = len(chance)
    if k == 1 or k >= size:
        return np.arange(size, dtype=np.int32) * (k > 1)
    edges = chance >= threshold
    np.fill_diagonal(edges, False)
    count, component = connected_components(csr_array(edges), directed=False)
    if count >= k:
        return clusters_of(agglomerate(chance, component)[: size - k], size)

    start, members = group_by(component, count)
    parts = np.split(members, start[1:-1])
    graphs = [edges[np.ix_(part, part)] for part in parts]
    spectra = [_spectrum(graph, k - count + 1, cut) for graph in graphs]
    # The K smallest eigenvalues of the whole graph say how many clusters each component gets.
    values = np.concatenate([values[1:] for values, _ in spectra])
    owner = np.repeat(np.arange(count), [len(values) - 1 for values, _ in spectra])
    pieces = 1 + np.bincount(owner[np.argsort(values, kind="stable")[: k - count]], minlength=count)
    cluster = component.astype(np.int64) * k
    for part, graph, (_, vectors), wanted in zip(parts, graphs, spectra, pieces, strict=True):
        if wanted > 1:
            cluster[part] += _cut(graph, vectors[:, :wanted], cut)
    return renumber(cluster)


def agglomerate(chance: Float32, group: Index | None = None) -> Float64:
    """Cluster by average linkage. Return rows of (mention, mention, mean chance), best first.

    Each `group` is joined up before any two groups are joined. A row names its larger side first.
    """
    distance = 1 - squareform(chance, checks=False).astype(np.float64)
    if group is not None:
        distance += 2 * squareform(group[:, None] != group, checks=False)
    tree = linkage(distance, "average")
    speaker, size = list(range(len(chance))), [1] * len(chance) + tree[:, 3].tolist()
    ends = []
    for a, b in tree[:, :2].astype(int).tolist():
        ends.append((speaker[a], speaker[b]) if size[a] >= size[b] else (speaker[b], speaker[a]))
        speaker.append(ends[-1][0])
    mean = 1 - tree[:, 2]
    if group is not None:
        mean[mean < -0.5] += 2
    return np.column_stack([ends, mean.clip(0, 1)])


def clusters_of(merges: Float64, size: int) -> Int32:
    """Replay some first rows of `agglomerate`, and return each mention's cluster."""
    cluster = list(range(size))
    for kept, absorbed in merges[::-1, :2].astype(int).tolist():
        cluster[absorbed] = cluster[kept]
    return renumber(np.array(cluster))


def _spectrum(graph: Bool, most: int, cut: str) -> tuple[Float64, Float64]:
    """Compute the smallest eigenvalues of a connected graph's Laplacian, and their vectors."""
    degree = graph.sum(axis=1)
    laplacian = -graph.astype(np.float64)
    np.fill_diagonal(laplacian, degree)
    if cut != "ratio":
        scale = np.maximum(degree, 1) ** -0.5
        laplacian *= scale
        laplacian *= scale[:, None]
    # The drivers that compute a subset can fail on the repeated eigenvalues of cliques.
    values, vectors = eigh(laplacian, overwrite_a=True, check_finite=False, driver="evd")
    return values[:most], vectors[:, :most].copy()


def _cut(graph: Bool, vectors: Float64, cut: str) -> Index:
    if cut != "ratio":
        vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    # QR with pivoting picks the most independent rows as centres, so k-means needs no random start.
    centers = vectors[qr(vectors.T, mode="r", pivoting=True)[1][: vectors.shape[1]]]
    try:
        cluster = kmeans2(vectors, centers, minit="matrix", missing="raise")[1]
    except ClusterError:
        cluster = vq(vectors, centers)[0]
    return refine_min_max(graph, cluster) if cut == "min-max" else cluster


def refine_min_max(graph: Bool, cluster: Index) -> Index:
    """Move single vertices while that lowers the sum over clusters of cut over inner weight.

    Min-max cut uses the same eigenvectors as normalised cut, so only this step tells them apart.
    Every vertex counts a loop to itself, so that a cluster of one has a weight.
    """
    cluster = cluster.copy()
    size = np.bincount(cluster)
    neighbours = np.column_stack([graph[:, cluster == c].sum(axis=1) for c in range(len(size))])
    degree = neighbours.sum(axis=1) + 1
    volume = np.bincount(cluster, degree)
    inner = np.bincount(cluster, neighbours[np.arange(len(cluster)), cluster] + 1)
    for _ in range(_MOST_PASSES):
        before = cluster.copy()
        for vertex, home in enumerate(before):
            if size[home] == 1:
                continue
            brings = 2 * neighbours[vertex] + 1
            change = (volume + degree[vertex]) / (inner + brings) - volume / inner
            change += (volume[home] - degree[vertex]) / (inner[home] - brings[home])
            change -= volume[home] / inner[home]
            change[home] = 0
            if change[best := change.argmin()] < -1e-9:
                for place, sign in ((home, -1), (best, 1)):
                    size[place] += sign
                    volume[place] += sign * degree[vertex]
                    inner[place] += sign * brings[place]
                    neighbours[graph[vertex], place] += sign
                cluster[vertex] = best
        if np.array_equal(before, cluster):
            break
    return cluster
