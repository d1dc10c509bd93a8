"""Text in, text out: the translator and the training job."""
