"""What must hold of every layout."""

from itertools import combinations


def faults(scene):
    """Everything that is clipped, or that overlaps something which does not hold it."""
    collage = scene.collage()
    collage.digest(), hash(collage.stamps)  # Either raises for a stamp that cannot be cached.
    found = [f"{claim} is clipped" for claim in scene.claims if not scene.bounds.holds(claim.box)]
    found += [f"{claim} has no area" for claim in scene.claims if min(claim.box.size) <= 0]
    for one, other in combinations(scene.claims, 2):
        if one.box.overlaps(other.box) and not (_holds(one, other) or _holds(other, one)):
            found.append(f"{one} overlaps {other}")
    return found


def _holds(outer, inner):
    both_tokens = outer.name.startswith("token ") and inner.name.startswith("token ")
    return outer.holder and outer.box.holds(inner.box) and not both_tokens


def names(scene):
    return [claim.name for claim in scene.claims]


def box_of(scene, name):
    (box,) = [claim.box for claim in scene.claims if claim.name == name]
    return box


def inside(scene, name):
    """The claims within the one of that name, by their own names."""
    box = box_of(scene, name)
    return {claim.name: claim.box for claim in scene.claims if claim.name != name and box.holds(claim.box)}


AWKWARD_NAMES = [
    "W" * 64,
    "@everyone `{x}`",
    "星の元帥",
    "🚀🚀",
    "שלום",
    "Zoë\nO'Hara 🚀",
    "a\u0301" * 32,
    " ",
]
