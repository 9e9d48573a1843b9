"""A review as one HTML page to share. It loads nothing and runs nothing."""

from html import escape
from importlib.resources import files

from sleuth.clue.notation.writer import described
from sleuth.clue.review import chart, story
from sleuth.clue.review.facts import Review
from sleuth.core.language import _, all_of, language

# How a page that sleuth wrote is told from any other file.
SIGNATURE = '<meta name="generator" content="sleuth review">'

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{signature}
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def page(review: Review) -> str:
    """The page's text. Whatever a player typed is escaped."""
    setup = review.setup
    title = _("Review of the game of {players}", players=all_of(setup.players))
    whose = _('"You" is {player}, who took these notes.', player=setup.me) if setup.me else ""
    log = "".join(f"<li>{escape(described(entry, setup))}</li>" for entry in review.entries)
    body = [
        f"<h1>{escape(story.headline(review))}</h1>",
        f'<p class="quiet">{escape(f"{title}. {whose}".strip())}</p>',
        *map(_section, story.sections(review)),
        f"<h2>{escape(_('The odds over the game'))}</h2>",
        f'<p class="quiet">{escape(story.chart_note(review))}</p>',
        chart.charts(review),
        f"<details><summary>{escape(_('Every entry'))}</summary><ol>{log}</ol></details>",
    ]
    style = files("sleuth.clue.review").joinpath("page.css").read_text(encoding="utf-8") + chart.CSS
    return _PAGE.format(
        language=language(), signature=SIGNATURE, title=escape(title), style=style, body="\n".join(body)
    )


def _section(section: story.Section) -> str:
    return f"<h2>{escape(section.title)}</h2><table>{''.join(map(_row, section.items))}</table>"


def _row(item: story.Item) -> str:
    label = f'<th scope="row">{escape(item.label)}</th><td>' if item.label else '<td colspan="2">'
    note = f"<small>{escape(item.note)}</small>" if item.note else ""
    return f'<tr class="{item.tone}">{label}{escape(item.text)}{note}</td></tr>'
