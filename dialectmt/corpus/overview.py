"""What a prepared corpus holds, in figures."""

from collections import Counter, defaultdict

from dialectmt.corpus.prepare import Prepared
from dialectmt.corpus.styles import Style

STATISTICS = ["dialect", "spelling", "train", "dev", "test", "left_out", "aligned_here", "chunks", "characters"]


def statistics(prepared: Prepared) -> list[dict[str, object]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for aligned in prepared.pairs:
        count = counts[aligned.pair.dialect]
        count[aligned.pair.split] += 1
        count["aligned_here"] += not aligned.by_user
        count["chunks"] += len(aligned.text.kana)
        count["characters"] += sum(map(len, aligned.text.kana))
    for entry in prepared.left_out:
        counts[entry.pair.dialect]["left_out"] += 1
    spellings = {label: _describe(style) for label, style in prepared.settings.styles.items()}
    return [
        {"dialect": dialect, "spelling": spellings.get(dialect, "")} | {name: count[name] for name in STATISTICS[2:]}
        for dialect, count in sorted(counts.items())
    ]


def summary(prepared: Prepared) -> str:
    sizes = ", ".join(f"{len(prepared.split(name))} {name}" for name in ("train", "dev", "test"))
    lines = [f"Dialects: {len(prepared.dialects)}. Pairs: {sizes}."]
    if prepared.stripped:
        lines.append("Stripped: " + ", ".join(f"{kind} ({count})" for kind, count in prepared.stripped.most_common()))
    if prepared.left_out:
        first = prepared.left_out[0]
        lines.append(
            f"Left out: {len(prepared.left_out)}, all listed in *.left_out.tsv. {first.pair.origin}: {first.reason}"
        )
    return "\n".join(lines)


def _describe(style: Style) -> str:
    if style.phonetic:
        return f"phonetic {'katakana' if style.katakana else 'hiragana'}"
    return "ordinary" if style.japanese else "not Japanese"
