"""The moses.ini of a system with `moses-options`: what train-model.perl's step 9 would write."""

from dataclasses import replace
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.smt.config import DEFAULT_WEIGHTS, LANGUAGE_MODEL, REORDERING, TABLE, Config, ini_of
from mosesprep.smt.ini import MosesIni, feature_names, path_from, relative_path
from mosesprep.smt.moses.options import OSM_FILE, MosesOptions
from mosesprep.smt.parameters import suggestion
from mosesprep.text.lines import read_lines

_OSM_WEIGHTS = (0.08, -0.02, 0.02, -0.001, 0.03)
_OOV_WEIGHT = 0.1


def configure(config: Config, options: MosesOptions, output: Path) -> MosesIni:
    """Add the options to a model. The tables that they trained stand beside its phrase table."""
    options = options.with_paths(lambda name: path_from(name, options.folder, output))
    if options.values("score-options"):
        weights = DEFAULT_WEIGHTS[TABLE][:1] * _count_scores(config.phrase_table)
        config = replace(config, weights={**config.weights, TABLE: weights})
    if options.values("reordering"):
        others = {name: values for name, values in config.weights.items() if name != REORDERING}
        config = replace(config, reordering_table=None, weights=others)
    ini = ini_of(config, output)
    for feature, weights in _added_features(options, config.phrase_table.parent, output):
        ini = ini.with_flag("feature-add", [feature])
        ini = ini.with_weights({**ini.weights, feature_names([feature])[0]: weights})
    if options.values("lmodel-oov-feature"):
        ini = _with_oov_feature(ini)
    # Moses applies these last, wherever they stand.
    for name, values in sorted(options.decoder_flags, key=lambda f: f[0] == "weight-overwrite"):
        ini = ini.with_flag(name, values)
    _check_names(ini)
    return ini


def _count_scores(table: Path) -> int:
    fields = next(read_lines(table, "utf-8"), "").split(" ||| ")
    if len(fields) < 3:
        raise MosesprepError(f"{table} has no phrase pairs; do the -score-options drop them all?")
    return len(fields[2].split())


def _added_features(
    options: MosesOptions, tables: Path, output: Path
) -> list[tuple[str, tuple[float, ...]]]:
    def trained(name: str) -> str:
        if not (tables / name).exists():
            raise MosesprepError(
                f"{tables / name} does not exist; give build-tables the same --moses-options"
            )
        return relative_path(tables / name, output)

    features = []
    for number, model in enumerate(options.reordering if options.values("reordering") else []):
        line = (
            f"LexicalReordering name=LexicalReordering{number} num-features={model.features} "
            f"type={model.name}-{model.collapsing} input-factor=0 output-factor=0 "
            f"path={trained(model.file)}"
        )
        features.append((line, DEFAULT_WEIGHTS[REORDERING][:1] * model.features))
    models = [trained(OSM_FILE)] if options.osm_order else []
    for number, path in enumerate(models + options.values("osm-model")):
        line = f"OpSequenceModel name=OpSequenceModel{number} num-features=5 path={path}"
        features.append((line, _OSM_WEIGHTS))
    for number, description in enumerate(options.values("lm"), 1):
        _, order, path, *kind = description.split(":")
        line = f"KENLM name=LM{number} factor=0 path={path} order={order}"
        features.append((line + " load=lazy" * (kind == ["9"]), DEFAULT_WEIGHTS[LANGUAGE_MODEL]))
    return features


def _with_oov_feature(ini: MosesIni) -> MosesIni:
    """Let each language model count its unknown words too."""
    features, weights = [], dict(ini.weights)
    for name, line in zip(feature_names(ini.features), ini.features, strict=True):
        if line.startswith("KENLM "):
            line += " oov-feature=1"
            weights[name] += (_OOV_WEIGHT,)
        features.append(line)
    return ini.with_sections({"feature": features}).with_weights(weights)


def _check_names(ini: MosesIni) -> None:
    names = feature_names(ini.features)
    overwritten = [line.split()[0] for line in ini.sections.get("feature-overwrite", ())]
    for name in [*names, *ini.weights, *overwritten]:
        if names.count(name) > 1:
            raise MosesprepError(f"moses-options: two features are named {name}")
        # A sparse weight is named FEATURE_something.
        if name not in names and name.partition("_")[0] not in names:
            hint = suggestion(name, names, prefix="")
            raise MosesprepError(f"moses-options: no feature is named {name}{hint}")
