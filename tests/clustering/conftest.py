import random

import pytest

# Three made-up dialects of one language: each has its own function words and its own reflex of the vowel V.
DIALECTS = {
    "east": ("e", ["sa", "tokom", "opet", "li"]),
    "north": ("ije", ["so", "tijek", "znova", "ko"]),
    "west": ("i", ["su", "dok", "jopet", "ca"]),
}
TOPICS = 4


def _stem(generator):
    letters = [generator.choice(sounds) for sounds in ["bdgklmnprstvz", "aou"] * 3]
    letters[generator.choice([1, 3])] = "V"
    return generator.choice("aou") + "".join(letters) + generator.choice("nmt")


@pytest.fixture(scope="session")
def made_up():
    """made_up(60) gives 60 (text, dialect) of each dialect, shuffled. Topic words cut across the dialects."""
    generator = random.Random(0)
    vocabularies = [[_stem(generator) for _ in range(150)] for _ in range(TOPICS)]

    def make(count, words=16, seed=1, topics=TOPICS):
        generator, rows = random.Random(seed), []
        for dialect, (vowel, small_words) in DIALECTS.items():
            for _ in range(count):
                topic = generator.choice(vocabularies[:topics])
                chosen = [generator.choice(small_words if generator.random() < 0.3 else topic) for _ in range(words)]
                rows.append((" ".join(chosen).replace("V", vowel), dialect))
        generator.shuffle(rows)
        return rows

    return make
