"""Drives CTranslate2 in int8. It runs Transformers only, so OpenNMT-py trains a small one for it."""

from benchmarks.peers import opennmt

TRANSFORMER = {
    "encoder_type": "transformer",
    "decoder_type": "transformer",
    "enc_layers": 3,
    "dec_layers": 1,
    "hidden_size": 128,
    "word_vec_size": 128,
    "transformer_ff": 256,
    "heads": 4,
    "position_encoding": True,
    "self_attn_type": "scaled-dot",
    "param_init": 0,
    "param_init_glorot": True,
    "dropout": [0.0],
    "attention_dropout": [0.0],
    "optim": "adam",
    "learning_rate": 0.002,
    "batch_size": 160,
}
CONVERT = """
import sys, ctranslate2
converter = ctranslate2.converters.OpenNMTPyConverter(sys.argv[1], unsafe_deserialization=True)
converter.convert(sys.argv[2], quantization="int8", force=True)
"""
TRANSLATE = f"""
import os, sys, ctranslate2
cores = len(os.sched_getaffinity(0))
translator = ctranslate2.Translator(sys.argv[1], compute_type="int8", inter_threads=cores, intra_threads=1)
translator.translate_file(*sys.argv[2:], max_batch_size=256, beam_size=1, max_decoding_length={opennmt.LONGEST})
"""


def train(python, pairs, folder, epochs):
    """The converted model's folder."""
    _, checkpoint = opennmt.train(python, pairs, folder, epochs, TRANSFORMER)
    opennmt.run(python, "-c", CONVERT, checkpoint, folder / "int8")
    return folder / "int8"


def translate(python, model, pairs):
    """The seconds that translation takes, and one line for each pair."""

    def work(source, output):
        return opennmt.run(python, "-c", TRANSLATE, model, source, output)[0]

    return opennmt.translate_sorted(work, pairs, model.parent)
