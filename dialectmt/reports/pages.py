"""Self-contained HTML pages. Templates live in `templates/` and extend `base.html`, which holds the shared style."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from dialectmt.files import atomic_file

# Every value is escaped unless it is Markup (as `figures.save_figure` returns); give data to scripts with `|tojson`.
_TEMPLATES = Environment(
    loader=PackageLoader("dialectmt.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render_page(template: str, **values: object) -> str:
    """Fill in a template. `base.html` needs a `title`, and has the blocks `style`, `content` and `script`."""
    return _TEMPLATES.get_template(template).render(**values)


def write_page(path: str | Path, template: str, **values: object) -> None:
    with atomic_file(path) as temporary:
        temporary.write_text(render_page(template, **values), encoding="utf-8")
