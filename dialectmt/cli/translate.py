"""Translate text files, tables or standard input: exactly one line or row out for each one in.

echo ほんまに知らんかったわ。 | dialectmt translate run=runs/demo source=osaka
dialectmt translate run=runs/demo input=talk.xlsx output=checked.xlsx details=true
"""

from dialectmt.api.translate import TranslateKeys, translate

Config = TranslateKeys


def run(config: Config) -> None:
    from dialectmt.pipeline.workers import cores

    if config.processes is None:  # also where a library may not start any by itself
        config.processes = cores()
    translate(**vars(config))
