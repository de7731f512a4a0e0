"""The lexicalised reordering models that train-model.perl's `-reordering` names."""

from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.smt.parameters import suggestion

DEFAULT_REORDERING = "msd-bidirectional-fe"

_ORIENTATIONS = {"msd": 3, "mslr": 4, "monotonicity": 2, "leftright": 2}
_FIELD_OF = {
    **dict.fromkeys(("wbe", "phrase", "hier"), "kind"),
    **dict.fromkeys(_ORIENTATIONS, "orientation"),
    **dict.fromkeys(("backward", "forward", "bidirectional"), "direction"),
    **dict.fromkeys(("f", "fe"), "languages"),
    **dict.fromkeys(("allff", "collapseff"), "collapsing"),
}
_OLD_NAMES = {"orientation": "msd", "unidirectional": "backward"}


class ReorderingModel(NamedTuple):
    orientation: str
    languages: str
    kind: str = "wbe"
    direction: str = "backward"
    collapsing: str = "allff"

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.orientation}-{self.direction}-{self.languages}"

    @property
    def file(self) -> str:
        return f"reordering-table.{self.name}.gz"

    @property
    def columns(self) -> int:
        """The number of scores in a line of its table."""
        return _ORIENTATIONS[self.orientation] * (2 if self.direction == "bidirectional" else 1)

    @property
    def features(self) -> int:
        return self.columns // (
            1 if self.collapsing == "allff" else _ORIENTATIONS[self.orientation]
        )


def reordering_models(text: str) -> list[ReorderingModel]:
    """Read a list such as `phrase-msd-bidirectional-fe,hier-mslr-backward-f`."""
    models = [_model(name) for name in text.split(",") if name != "distance"]
    kinds = {model.kind for model in models}
    # Moses's extract writes one orientation for each kind, and none but wbe's if that is wanted.
    if "wbe" in kinds and len(kinds) > 1:
        raise MosesprepError("Moses cannot train a wbe model beside a phrase or hier one")
    if len({(model.kind, model.orientation) for model in models}) > len(kinds):
        raise MosesprepError("Moses cannot train two orientations for one of wbe, phrase and hier")
    return models


def _model(name: str) -> ReorderingModel:
    fields = {}
    for written in name.split("-"):
        part = _OLD_NAMES.get(written, written)
        if part not in _FIELD_OF:
            hint = suggestion(part, [*_FIELD_OF, "distance"], prefix="")
            raise MosesprepError(f"-reordering has no {part!r}{hint}")
        fields[_FIELD_OF[part]] = part
    if not {"orientation", "languages"} <= fields.keys():
        raise MosesprepError(
            f"-reordering {name} needs one of {', '.join(_ORIENTATIONS)}, and f or fe; "
            f"the default is {DEFAULT_REORDERING}"
        )
    return ReorderingModel(**fields)
