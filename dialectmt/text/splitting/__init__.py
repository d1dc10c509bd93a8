"""The features and the training of the boundary model."""
