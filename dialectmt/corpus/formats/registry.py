"""The formats, in the order in which they are offered a corpus's files."""

from dialectmt.corpus.formats.cojads import skip_twins
from dialectmt.corpus.formats.elan import read_elan
from dialectmt.corpus.formats.furusato import read_furusato
from dialectmt.corpus.formats.parallel import read_parallel
from dialectmt.corpus.formats.source import Format
from dialectmt.corpus.formats.tables import read_tables

FORMATS: tuple[Format, ...] = (skip_twins, read_tables, read_elan, read_furusato, read_parallel)
