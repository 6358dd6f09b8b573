"""The default engine: a network, the pooling of its tokens, and a classifier."""
